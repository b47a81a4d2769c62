/* Lists, makes and revokes named tokens. */

import { actionButton, choiceField, revealSecret, textField } from "./action.js";
import { change, cumulativeChange, path } from "./api.js";
import { poll } from "./poll.js";
import { ROLES } from "./session.js";
import { PagedTable } from "./table.js";
import { badge, card, heading, moment, row } from "./widgets.js";

/** @typedef {import("./action.js").Action} Action */

const REFRESH_MS = 5000;

/** @type {Action} */
const create = {
  label: "New token",
  role: "admin",
  note: "A viewer looks. A moderator also kicks, bans, mutes, moves and announces. " +
    "An admin does all. A backend is your own server: it reads players and the feed, transacts, " +
    "and has no console.",
  fields: () => [textField("Name", "name"), choiceField("Role", "role", [...ROLES, "backend"])],
  async run(order) {
    const { name, token } = await cumulativeChange("POST", "tokens", order);
    revealSecret(`Token for ${name}`, "token", token);
  },
};

/** @type {(token: Api.AdminToken) => Action} */
const revoke = (token) => ({
  label: "Revoke",
  subject: token.name,
  role: "admin",
  dangerous: true,
  note: "It stops working at once, on every gateway.",
  run: () => change("DELETE", path`tokens/${token.id}`),
});

/** @type {import("./main.js").ShowPage} */
export function showTokens(main, signal) {
  const load = () => table.refresh();
  /** @type {PagedTable<Api.AdminToken>} */
  const table = new PagedTable("tokens", "tokens", "There is only the root token.", {
    "Id": (token) => token.id,
    "Name": (token) => token.name,
    "Role": (token) => badge(token.role),
    "Created": (token) => moment(token.created_at_ms),
    "": (token) => row(actionButton(revoke(token), load)),
  });
  main.append(heading("Tokens", actionButton(create, load)), card("In use", [], table.element));
  poll(signal, REFRESH_MS, load);
}
