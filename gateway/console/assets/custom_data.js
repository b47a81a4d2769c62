/* Custom data, of a player or the world, and the transactions that change it. */

import { choiceField, textField } from "./action.js";
import { change, cumulativeChange, path, read } from "./api.js";
import { element } from "./dom.js";
import { field, jsonCode, row } from "./widgets.js";

/** @typedef {import("./action.js").Action} Action */

/**
 * Whose data it is.
 * @typedef {object} Owner
 * @property {string} route Of its transactions.
 * @property {"set" | "world_set"} setter
 * @property {() => Promise<HTMLElement>} keyField
 */

const EXAMPLE = '{"take": {"gold": 5}, "give": {"sphere": 1}, "once": "refund-41"}';

/** @type {(who: Api.AccountView) => Owner} */
export const playerOwner = (who) => ({
  route: path`players/${who.player_id}/transact`,
  setter: "set",
  keyField: async () => choiceField("Key", "key", (await read("keys")).data.sort()),
});

/** @type {(world: string) => Owner} */
export const worldOwner = (world) => ({
  route: path`world/transact?world=${world}`,
  setter: "world_set",
  keyField: async () => textField("Key", "key"),
});

/** @type {(label: string, name: string, placeholder: string) => HTMLElement} */
const jsonField = (label, name, placeholder) => field(label,
  element("textarea", { name, placeholder, rows: 4, required: true, spellcheck: false }));

/** @param {string} text */
function parse(text) {
  try {
    return JSON.parse(text);
  } catch {
    throw new Error("That is not JSON. Text needs its double quotes.");
  }
}

/** @type {(owner: Owner, key: string, value: unknown) => Promise<unknown>} */
const store = ({ route, setter }, key, value) =>
  change("POST", route, { [setter]: { [key]: value } });

/** @type {(owner: Owner) => Action} */
export const setData = (owner) => ({
  label: "Set data",
  role: "admin",
  fields: async () => [await owner.keyField(), jsonField("Value, as JSON", "value", '"text"')],
  run: ({ key, value }) => store(owner, key, parse(value)),
});

/** @type {(owner: Owner, key: string) => Action} */
const deleteData = (owner, key) => ({
  label: "Delete",
  subject: key,
  role: "admin",
  dangerous: true,
  run: () => store(owner, key, null),
});

/** @type {(owner: Owner) => Action} */
export const transact = ({ route }) => ({
  label: "Transact",
  role: "admin",
  note: "All of it happens, or none. It takes the fields of a script's transact.",
  fields: () => [jsonField("The transaction, as JSON", "order", EXAMPLE)],
  run: ({ order }) => cumulativeChange("POST", route, parse(order)),
});

/**
 * @param {Owner} owner
 * @param {(action: Action) => HTMLElement | false} offer
 * @returns {import("./table.js").Columns<Api.DataEntry>}
 */
export const dataColumns = (owner, offer) => ({
  "Key": ({ key }) => element("bdi", {}, key),
  "Value": ({ value }) => jsonCode(value),
  "": ({ key }) => row(offer(deleteData(owner, key))),
});
