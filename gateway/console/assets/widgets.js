/* The small parts that pages are made of. */

import { element } from "./dom.js";

/** @typedef {import("./dom.js").Child} Child */

const TYPING_PAUSE_MS = 200;

/** @param {...Child} children */
export const row = (...children) => element("div", { className: "row" }, ...children);

/** @param {string} text */
export const faint = (text) => element("p", { className: "faint" }, text);

/** @param {string} text */
export const code = (text) => element("code", {}, text);

/** @param {unknown} value */
export const jsonCode = (value) => element("code", { className: "json" }, JSON.stringify(value));

/** @type {(text: string, tone?: string) => HTMLElement} */
export const badge = (text, tone = "") => element("span", { className: `badge ${tone}` }, text);

/** @type {(title: string, ...actions: Child[]) => HTMLElement} */
export const heading = (title, ...actions) => row(element("h1", {}, title), ...actions);

/** @type {(title: string, actions: Child[], ...children: Child[]) => HTMLElement} */
export const card = (title, actions, ...children) =>
  element("section", { className: "card", ariaLabel: title },
    row(element("h2", {}, title), ...actions), ...children);

/** @type {(label: string, control: HTMLElement) => HTMLElement} */
export const field = (label, control) => element("label", { className: "field" }, label, control);

/** @type {(label: string, onclick: () => unknown, className?: string) => HTMLButtonElement} */
export const button = (label, onclick, className = "") =>
  element("button", { type: "button", onclick, className }, label);

/** @type {(page: string, subject: string) => string} */
const addressOf = (page, subject) => `#/${page}/${encodeURIComponent(subject)}`;

/** @type {(text: string, page: string, subject: string) => HTMLElement} */
export const link = (text, page, subject) => element("a", { href: addressOf(page, subject) }, text);

/** @type {typeof link} For text that a user chose, whose direction must not spill out. */
export const userLink = (text, page, subject) => element("bdi", {}, link(text, page, subject));

/** @type {(label: string, search: (text: string) => unknown) => HTMLInputElement} */
export function searchBox(label, search) {
  const box = element("input", { type: "search", name: "q", placeholder: label, ariaLabel: label });
  let timer = 0;
  box.oninput = () => {
    clearTimeout(timer);
    timer = setTimeout(() => search(box.value.trim()), TYPING_PAUSE_MS);
  };
  return box;
}

/**
 * Goes to the page of whichever subject is chosen.
 * @type {(name: string, page: string, subjects: string[], shown: string) => HTMLElement}
 */
export function pageChoice(name, page, subjects, shown) {
  const choice = element("select", { name, ariaLabel: words(name) },
    ...subjects.map((subject) => new Option(subject, subject, false, subject === shown)));
  choice.onchange = () => location.assign(addressOf(page, choice.value));
  return choice;
}

/** @param {Record<string, Child>} values A name with no value is left out. */
export const facts = (values) =>
  element("dl", {}, ...Object.entries(values).flatMap(([name, value]) =>
    value ? [element("dt", {}, name), element("dd", {}, value)] : []));

/** @param {number} value */
export const figure = (value) => value.toLocaleString(undefined, { maximumFractionDigits: 1 });

/** @param {Api.Position} position */
export const coordinates = (position) => position.map((part) => part.toFixed(1)).join(", ");

/** @param {string} key */
export const words = (key) => key[0].toUpperCase() + key.slice(1).replaceAll("_", " ");

/** @param {number} hour From 0 at midnight, with its fraction. */
export const clockTime = (hour) => new Date(hour * 3_600_000).toJSON().slice(11, 16);

/** @param {number} unixMs */
export function moment(unixMs) {
  const date = new Date(unixMs);
  return element("time", { title: date.toJSON() },
    date.toLocaleString(undefined, { dateStyle: "medium", timeStyle: "medium" }));
}
