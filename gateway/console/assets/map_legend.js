/* How each kind of entity is drawn, and the legend that counts and hides them. */

import { element } from "./dom.js";
import { figure, words } from "./widgets.js";

/** @typedef {{colour: string, radius: number, square?: boolean}} Marker The radius is in pixels. */

/** @type {Record<string, Marker>} Those that come first are drawn on top. */
const MARKERS = {
  player: { colour: "#6cc4ff", radius: 5 },
  creature: { colour: "#ff8a70", radius: 4 },
  projectile: { colour: "#ffffff", radius: 2 },
  item: { colour: "#ffe066", radius: 3 },
  prop: { colour: "#e0a868", radius: 3, square: true },
  shard: { colour: "#f5d0fe", radius: 2 },
  node: { colour: "#8fdc8a", radius: 3 },
  giver: { colour: "#c792ff", radius: 5 },
  station: { colour: "#7ee3e0", radius: 4, square: true },
  container: { colour: "#d4c05a", radius: 4, square: true },
  object: { colour: "#b5d96a", radius: 4, square: true },
  site: { colour: "#f78fb3", radius: 4, square: true },
  travel_stone: { colour: "#8c9eff", radius: 4, square: true },
  entrance: { colour: "#ff5c8a", radius: 5, square: true },
  portal: { colour: "#b388ff", radius: 5, square: true },
  lever: { colour: "#ffb74d", radius: 3, square: true },
  mark: { colour: "#c5cec9", radius: 3 },
  structure: { colour: "#d99a5b", radius: 0, square: true },
};

/** @type {Marker} */
const OTHER = { colour: "#c5cec9", radius: 3 };
const KINDS = Object.keys(MARKERS);

/** Those that are drawn one by one. Pieces are not, since a zone may have 100,000. */
export const ENTITY_KINDS = KINDS.filter((kind) => kind !== "structure");

/** @param {string} kind */
export const markerOf = (kind) => MARKERS[kind] ?? OTHER;

/** @param {string} kind */
const depthOf = (kind) => (kind in MARKERS ? KINDS.indexOf(kind) : KINDS.length);

export class Legend {
  /** @param {() => void} onToggle */
  constructor(onToggle) {
    this.onToggle = onToggle;
    this.element = element("div", { className: "legend" });
    /** @type {Map<string, {box: HTMLInputElement, count: HTMLElement, label: HTMLElement}>} */
    this.rows = new Map();
  }

  /** @param {string} kind */
  addRow(kind) {
    const { colour, square } = markerOf(kind);
    const box = element("input", { type: "checkbox", name: kind, checked: true });
    const swatch = element("span", { ariaHidden: "true" }, square ? "■" : "●");
    const count = element("span", { className: "faint" });
    const label = element("label", {}, box, swatch, words(kind), count);
    const next = [...this.rows.keys()].sort((one, other) => depthOf(one) - depthOf(other))
      .find((other) => depthOf(other) > depthOf(kind));
    box.onchange = this.onToggle;
    swatch.style.color = colour;
    this.element.insertBefore(label, this.rows.get(next ?? "")?.label ?? null);
    this.rows.set(kind, { box, count, label });
  }

  /** @param {string} kind */
  shows(kind) {
    return this.rows.get(kind)?.box.checked;
  }

  /**
   * Counts the entities, and returns those that are not hidden, in the order to draw them.
   * @param {Api.EntitySummary[]} entities
   * @param {number} structures
   */
  sift(entities, structures) {
    const counts = new Map(structures ? [["structure", structures]] : []);
    for (const { kind } of entities) counts.set(kind, (counts.get(kind) ?? 0) + 1);
    for (const kind of counts.keys()) if (!this.rows.has(kind)) this.addRow(kind);
    for (const [kind, { count }] of this.rows) count.textContent = figure(counts.get(kind) ?? 0);
    return entities.filter(({ kind }) => this.shows(kind))
      .sort((one, other) => depthOf(other.kind) - depthOf(one.kind));
  }
}
