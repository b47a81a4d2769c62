/* Finds players. */

import { PagedTable } from "./table.js";
import { badge, card, heading, link, moment, searchBox } from "./widgets.js";

/** @type {import("./table.js").Columns<Api.AccountView>} */
const COLUMNS = {
  "Id": (account) => account.player_id,
  "Name": (account) => link(account.name, "players", account.player_id),
  "World": (account) => account.world,
  "Signs in by": (account) => account.identities.map(({ provider }) => provider).join(", "),
  "Created": (account) => moment(account.created_at_ms),
  "": (account) => account.ban && badge("banned", "bad"),
};

/** @type {import("./main.js").ShowPage} */
export function showSearch(main) {
  const table = new PagedTable("players", "players", "Nobody has that name or id.", COLUMNS);
  const query = searchBox("Name or id", (q) => table.load({ q }));
  main.append(heading("Players"), card("Accounts", [query], table.element));
  query.focus();
  return table.load();
}
