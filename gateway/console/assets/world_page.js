/* Finds worlds, and shows one: its settings, clock, members, zones and custom data. */

import { actionButton } from "./action.js";
import { path, read } from "./api.js";
import { MAIN_WORLD, readZones } from "./cluster_actions.js";
import { dataColumns, setData, worldOwner } from "./custom_data.js";
import { element, fill } from "./dom.js";
import { groupTable } from "./groups_page.js";
import { poll } from "./poll.js";
import { PagedTable, Table } from "./table.js";
import {
  badge, card, clockTime, code, facts, figure, heading, link, moment, row, searchBox, userLink,
  words,
} from "./widgets.js";
import * as actions from "./world_actions.js";

/**
 * @template Row
 * @typedef {import("./table.js").Columns<Row>} Columns
 */

const CLOCK_REFRESH_MS = 1000;
const REFRESH_MS = 3000;

/** @param {Api.WorldView} world */
const kindOf = (world) =>
  (world.restorable_until_ms ? badge("deleted", "bad") : badge(world.is_open ? "open" : "private"));

/** @type {Columns<Api.WorldView>} */
export const WORLD_COLUMNS = {
  "Id": (world) => world.id,
  "Name": (world) => userLink(world.name, "worlds", world.id),
  "Kind": kindOf,
  "Members": (world) => world.id !== MAIN_WORLD && figure(world.members),
  "Playing": (world) => figure(world.online),
};

/** @type {Columns<Api.ZoneStatus>} */
const ZONE_COLUMNS = {
  "Zone": ({ zone }) => link(zone, "map", zone),
  "State": ({ state }) => badge(words(state), state === "running" ? "good" : ""),
  "Players": ({ players }) => figure(players),
};

/** @type {import("./main.js").ShowPage} */
export function showWorlds(main) {
  const table = new PagedTable("worlds", "worlds", "No other world matches.",
    { ...WORLD_COLUMNS, "Created": (world) => moment(world.created_at_ms) });
  const query = searchBox("Name or id", (q) => table.load({ q }));
  main.append(
    heading("Worlds", link("The main world", "worlds", MAIN_WORLD),
      actionButton(actions.createWorld, () => table.refresh())),
    card("Newest first", [query], table.element));
  query.focus();
  return table.load();
}

/** @param {Api.WorldView} world */
const worldFacts = (world) => facts({
  "Id": world.id,
  "Kind": kindOf(world),
  "Destroyed after": world.restorable_until_ms !== undefined && moment(world.restorable_until_ms),
  "Owner": world.owner_player_id && link(world.owner_player_id, "players", world.owner_player_id),
  "Invite": world.invite && code(world.invite),
  "Members": world.id !== MAIN_WORLD && figure(world.members),
  "Playing": figure(world.online),
  "Created": world.created_at_ms > 0 && moment(world.created_at_ms),
});

/** @param {Api.WorldSettings} settings */
const settingsFacts = (settings) => facts({
  ...Object.fromEntries(Object.entries(actions.SETTING_LABELS).map(([key, label]) =>
    [label, `${settings[/** @type {keyof Api.WorldSettings} */ (key)]}`])),
  [actions.SETTING_LABELS.max_players]: `${settings.max_players || "No limit"}`,
  "PvP": settings.pvp ? "On every map" : "As each map says",
});

/** @param {Api.WorldMember} member */
const memberBadges = (member) => row(member.is_owner && badge("owner"),
  member.is_online && badge("online", "good"), member.is_banned && badge("banned", "bad"));

/** @type {import("./main.js").ShowPage} */
export async function showWorld(main, signal, id) {
  const route = path`worlds/${id}`;
  /** @type {Api.WorldView} */
  const opened = await read(route);
  /** @param {import("./action.js").Action} action */
  const offer = (action) => actionButton(action, () => refresh().catch(() => {}));
  const [top, about, settings, clock] = [1, 2, 3, 4].map(() => element("div"));
  const owner = worldOwner(id);
  /** @type {PagedTable<Api.DataEntry>} */
  const data = new PagedTable("world/data", "entries", "Scripts have stored nothing.",
    dataColumns(owner, offer));
  data.query = { world: id };
  /** @type {PagedTable<Api.WorldMember>} */
  const members = new PagedTable(`${route}/members`, "members", "Nobody has joined.", {
    "Name": (member) => userLink(member.name, "players", member.player_id),
    "Joined": (member) => moment(member.joined_at_ms),
    "State": memberBadges,
    "": (member) => !opened.is_open && !member.is_owner && !member.is_banned &&
      row(offer(actions.transferWorld(opened, member))),
  });
  const groups = groupTable();
  const zones = new Table("None is known.", ZONE_COLUMNS);

  /** @param {Api.WorldView} world */
  function show(world) {
    const isOther = id !== MAIN_WORLD;
    const ending = world.restorable_until_ms ? actions.restoreWorld : actions.deleteWorld;
    fill(top, heading(world.name, offer(actions.announceTo(world)),
      isOther && offer(actions.renameWorld(world)), isOther && offer(ending(world))));
    fill(about, worldFacts(world));
    fill(settings, settingsFacts(world.settings));
  }

  async function refresh() {
    show(await read(route));
    await Promise.all([data.refresh(), id !== MAIN_WORLD && members.refresh()]);
    zones.show(await readZones(id));
  }

  const clockTrouble = poll(signal, CLOCK_REFRESH_MS, async () => {
    /** @type {Api.TimeOfDay} */
    const { hour, day_s } = await read(path`clock?world=${id}`);
    fill(clock, facts({ "Time": clockTime(hour), "A day takes": `${figure(day_s / 60)} minutes` }));
  });
  show(opened);
  main.append(top, poll(signal, REFRESH_MS, refresh),
    element("div", { className: "columns" },
      card("World", [], about), card("Settings", [offer(actions.changeSettings(opened))], settings),
      card("Clock", [actionButton(actions.setClock(opened))], clockTrouble, clock)),
    element("div", { className: "columns wide" },
      id !== MAIN_WORLD && card("Members", [], members.element), card("Zones", [], zones.element),
      card("Groups", [], groups.element), card("Data", [offer(setData(owner))], data.element)));
  groups.load({ world: id });
}
