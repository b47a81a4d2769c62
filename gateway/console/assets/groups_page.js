/* Finds groups, and shows one with its members. */

import { actionButton } from "./action.js";
import { change, path, read } from "./api.js";
import { element } from "./dom.js";
import { poll } from "./poll.js";
import { PagedTable, Table } from "./table.js";
import {
  badge, card, facts, figure, heading, link, moment, searchBox, userLink, words,
} from "./widgets.js";

const REFRESH_MS = 3000;

/** @type {import("./table.js").Columns<Api.GroupSummary>} */
const GROUP_COLUMNS = {
  "Id": (group) => group.id,
  "Name": (group) => userLink(group.name, "groups", group.id),
  "World": (group) => link(group.world, "worlds", group.world),
  "Members": (group) => figure(group.members),
  "Leader": (group) => link(group.leader, "players", group.leader),
};

/** @type {import("./table.js").Columns<Api.GroupMember>} */
const MEMBER_COLUMNS = {
  "Name": (member) => userLink(member.name, "players", member.player_id),
  "Rank": (member) => words(member.rank),
  "Joined": (member) => moment(member.joined_at_ms),
  "Where": ({ zone }) => (zone ? link(zone, "map", zone) : badge("offline")),
};

/** @type {(group: Api.GroupView) => import("./action.js").Action} */
const disband = ({ id, name }) => ({
  label: "Disband",
  subject: name,
  role: "moderator",
  dangerous: true,
  note: "Its members are left with no group. This cannot be undone.",
  run: () => change("DELETE", path`groups/${id}`),
});

export const groupTable = () =>
  new PagedTable("groups", "groups", "No group matches.", GROUP_COLUMNS);

/** @type {import("./main.js").ShowPage} */
export function showGroups(main) {
  const table = groupTable();
  const query = searchBox("Name or id", (q) => table.load({ q }));
  main.append(heading("Groups"), card("Newest first", [query], table.element));
  query.focus();
  return table.load();
}

/** @type {import("./main.js").ShowPage} */
export async function showGroup(main, signal, id) {
  /** @type {Api.GroupView} */
  const group = await read(path`groups/${id}`);
  const members = new Table("It has no members.", MEMBER_COLUMNS);
  const about = facts({
    "Id": group.id,
    "World": link(group.world, "worlds", group.world),
    "Created": moment(group.created_at_ms),
  });
  main.append(heading(group.name, actionButton(disband(group), () => location.assign("#/groups"))),
    poll(signal, REFRESH_MS, async () => members.show((await read(path`groups/${id}`)).members)),
    element("div", { className: "columns wide" },
      card("Group", [], about), card("Members", [], members.element)));
}
