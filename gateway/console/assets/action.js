/* Every change goes through a dialog: it asks, sends, and stays open to show a refusal. */

import { element } from "./dom.js";
import { beginDialog } from "./idempotency.js";
import { errorLine, messageOf, toast } from "./notices.js";
import { may } from "./session.js";
import { button, faint, field, row, words } from "./widgets.js";

/**
 * @typedef {object} Action
 * @property {string} label
 * @property {Api.AdminRole} role The least that may do it.
 * @property {string} [subject] Whom or what it is done to.
 * @property {string} [note]
 * @property {boolean} [dangerous]
 * @property {() => HTMLElement[] | Promise<HTMLElement[]>} [fields]
 * @property {(values: Record<string, string>) => Promise<unknown>} run
 *   Gets the fields by name. A string or a NoEffect that it returns is shown in place of "done".
 */

/** Why an action that was accepted did not do what it is for. */
export class NoEffect {
  /** @param {string} text */
  constructor(text) {
    this.text = text;
  }
}

/** @type {(label: string, name: string, more?: Partial<HTMLInputElement>) => HTMLElement} */
export const textField = (label, name, more) =>
  field(label, element("input", { name, required: true, autocomplete: "off", ...more }));

/** @type {(label: string, name: string, more?: Partial<HTMLInputElement>) => HTMLElement} */
export const countField = (label, name, more) =>
  textField(label, name, { type: "number", min: "1", value: "1", ...more });

/**
 * A choice is a value, or a value and its label.
 * @type {(label: string, name: string, choices: (string | string[])[]) => HTMLElement}
 */
export const choiceField = (label, name, choices) =>
  field(label, element("select", { name }, ...choices.map((choice) => {
    const [value, text] = [choice].flat();
    return new Option(text ?? value, value);
  })));

/**
 * @param {string} title
 * @param {() => unknown} onsubmit
 * @param {...import("./dom.js").Child} parts
 */
function openDialog(title, onsubmit, ...parts) {
  const form = element("form", {}, element("h2", {}, title), ...parts);
  const dialog = element("dialog", { ariaLabel: title }, form);
  dialog.onclose = () => dialog.remove();
  form.onsubmit = (event) => {
    event.preventDefault();
    onsubmit();
  };
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

/** @type {(title: string, name: string, value: string) => void} */
export function revealSecret(title, name, value) {
  const dialog = openDialog(title, () => dialog.close(),
    faint("Copy it now. It is not stored, and cannot be shown again."),
    textField(words(name), name, { value, readOnly: true }),
    row(element("button", { className: "primary" }, "Done")));
  dialog.querySelector("input")?.select();
}

/**
 * They stay until they are dismissed, as a toast would not.
 * @type {(title: string, note: string, warnings: string[]) => void}
 */
export function showWarnings(title, note, warnings) {
  const dialog = openDialog(title, () => dialog.close(), faint(note),
    ...warnings.map((warning) => element("p", { className: "warn" }, warning)),
    row(element("button", { className: "primary" }, "Done")));
}

/** @type {(action: Action, onDone: () => unknown) => Promise<void>} */
async function ask(action, onDone) {
  const fields = await action.fields?.() ?? [];
  if (document.querySelector("dialog[open]")) return;
  beginDialog();
  const title = action.subject ? `${action.label}: ${action.subject}` : action.label;
  const refusal = errorLine();
  const confirm =
    element("button", { className: action.dangerous ? "danger" : "primary" }, action.label);
  const dialog = openDialog(title, submit, action.note && faint(action.note), ...fields, refusal,
    row(button("Cancel", () => dialog.close()), confirm));

  async function submit() {
    if (confirm.ariaDisabled) return;
    confirm.ariaDisabled = "true";
    refusal.textContent = "";
    const values = [...new FormData(confirm.form ?? undefined)];
    try {
      const result = await action.run(
        Object.fromEntries(values.map(([name, value]) => [name, String(value)])));
      dialog.close();
      if (result instanceof NoEffect) toast(result.text, "warn");
      else toast(typeof result === "string" ? result : `${title} – done`);
      onDone();
    } catch (error) {
      if (dialog.open) refusal.textContent = messageOf(error);
      else toast(`${title} – ${messageOf(error)}`, "bad");
    }
    confirm.ariaDisabled = null;
  }
}

/**
 * Gives nothing to a role that may not do it.
 * @type {(action: Action, onDone?: () => unknown) => HTMLElement | false}
 */
export function actionButton(action, onDone = () => {}) {
  const open = () => ask(action, onDone).catch((error) => toast(messageOf(error), "bad"));
  const made = button(action.label, open, action.dangerous ? "danger" : "");
  if (action.subject) made.ariaLabel = `${action.label}: ${action.subject}`;
  return may(action.role) && made;
}
