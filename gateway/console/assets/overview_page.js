/* The cluster at a glance: health, tick times, zones and processes. */

import { actionButton } from "./action.js";
import { read, readUnreadiness } from "./api.js";
import { chart } from "./chart.js";
import * as actions from "./cluster_actions.js";
import { element, fill } from "./dom.js";
import { messageOf } from "./notices.js";
import { poll } from "./poll.js";
import { readScripts } from "./scripts_page.js";
import { Table } from "./table.js";
import { SAMPLE_INTERVAL_MS, samples, vitals } from "./vitals.js";
import { badge, card, faint, figure, heading, link, moment, row, searchBox } from "./widgets.js";

const SILENT_AFTER_MS = 3000;
const WARNINGS_REFRESH_MS = 10_000;
const SCRIPTED_ZONES_ASKED = 8;
const HASH_DIGITS_SHOWN = 10;
const ZONES_SHOWN = 25;
const NEEDED_ROLES =
  ["accounts", "crafting", "inventory", "pals", "quests", "social", "world", "sim-node"];

/** @type {Record<string, (node: Api.NodeStatus) => number>} */
const CHARTS = {
  "Mean tick (ms)": (node) => node.tick_mean_ms,
  "Worst tick (ms)": (node) => node.tick_worst_ms,
  "Players": (node) => node.players,
};

/**
 * Without `node`, nothing is known of it now.
 * @typedef {{name: string, state: string, tone: string, node?: Api.NodeStatus}} Process
 */

/** @param {{role: string}} process */
const isSimNode = ({ role }) => role === "sim-node";

/** @type {(node: Api.NodeStatus) => [string, string]} Its state, and the tone of that. */
function stateOf(node) {
  if (node.silent_ms > SILENT_AFTER_MS) return ["down", "bad"];
  if (node.no_other_node) return ["draining: no other node", "warn"];
  if (node.state !== "live") return [node.state, "warn"];
  return node.ready ? ["ready", "good"] : ["not ready", "bad"];
}

/** @returns {Process[]} Sim-nodes first. A role with no process at all is listed as down. */
function listProcesses() {
  if (samples.length === 0) return [];
  const { nodes, down } = samples[samples.length - 1];
  const missing = NEEDED_ROLES.map((role) => ({ name: role, role }))
    .filter(({ role }) => ![...nodes, ...down].some((each) => each.role === role));
  return [...nodes, ...down, ...missing]
    .sort((one, other) =>
      Number(isSimNode(other)) - Number(isSimNode(one)) || one.name.localeCompare(other.name))
    .map(({ name }) => {
      if (!vitals.isCurrent) return { name, state: "unknown", tone: "warn" };
      const node = nodes.find((each) => each.name === name);
      const [state, tone] = node ? stateOf(node) : ["down", "bad"];
      return { name, state, tone, node };
    });
}

/** @typedef {import("./dom.js").Child} Child */

/** @type {(cell: (node: Api.NodeStatus) => Child) => (process: Process) => Child} */
const ofSimNode = (cell) => ({ node }) => node && isSimNode(node) && cell(node);

/** @type {import("./table.js").Columns<Process>} */
const PROCESS_COLUMNS = {
  "Process": ({ name }) => name,
  "State": ({ state, tone }) => badge(state, tone),
  "Zones": ofSimNode((node) => figure(node.zones)),
  "Players": ofSimNode((node) => figure(node.players)),
  "": ofSimNode(({ name, state }) =>
    row(actionButton(state === "live" ? actions.drainNode(name) : actions.undrainNode(name)))),
};

/** @typedef {Omit<Api.ZoneStatus, "state"> & {state: Api.ZoneState | "unknown"}} ZoneRow */

/** @type {Partial<Record<ZoneRow["state"], string>>} */
const ZONE_TONES = { running: "good", asleep: "", unloaded: "" };

/** @type {import("./table.js").Columns<ZoneRow>} */
const ZONE_COLUMNS = {
  "Zone": ({ zone }) => link(zone, "map", zone),
  "State": ({ state }) => badge(state, ZONE_TONES[state] ?? "warn"),
  "Node": ({ node, moving_to }) => (moving_to ? `${node} → ${moving_to}` : node),
  "Players": ({ state, players, capacity }) =>
    state !== "unknown" && capacity > 0 && `${figure(players)} / ${figure(capacity)}`,
  "": ({ zone, is_instance }) => !is_instance &&
    row(actionButton(actions.saveZone(zone)), actionButton(actions.drainZone(zone))),
};

/** @type {(zones: ZoneRow[]) => ZoneRow[]} Of too many, those in trouble and then the busiest. */
function zonesToShow(zones) {
  if (zones.length <= ZONES_SHOWN) return zones;
  /** @param {ZoneRow} zone */
  const isTroubled = (zone) => Number(!(zone.state in ZONE_TONES));
  return [...zones].sort((one, other) => isTroubled(other) - isTroubled(one) ||
    other.players - one.players).slice(0, ZONES_SHOWN);
}

/** @type {(name: string, value: string, note: string, tone?: string) => HTMLElement} */
const tile = (name, value, note, tone = "") =>
  element("section", { className: "card", ariaLabel: name },
    faint(name), element("strong", { className: tone }, value), faint(note));

async function readHealthTile() {
  try {
    const unreadiness = await readUnreadiness();
    if (unreadiness) return tile("Health", "Not ready", unreadiness, "bad");
  } catch (error) {
    return tile("Health", "Down", messageOf(error), "bad");
  }
  const down = listProcesses().filter(({ state }) => state === "down").map(({ name }) => name);
  return down.length > 0
    ? tile("Health", "Degraded", `Players can join. Down: ${down.join(", ")}`, "warn")
    : tile("Health", "Ready", "Players can join", "good");
}

/** @param {Api.ZoneStatus[]} zones */
function zoneTiles(zones) {
  const players = zones.reduce((sum, zone) => sum + zone.players, 0);
  const running = zones.filter((zone) => zone.state === "running").length;
  const runs = zones.filter((zone) => zone.is_instance).length;
  return [
    tile("Playing", figure(players), "In all zones"),
    tile("Zones running", `${running} of ${zones.length}`, `Dungeon runs: ${runs}`),
  ];
}

/** @type {(error: unknown, ...names: string[]) => HTMLElement[]} */
const unknownTiles = (error, ...names) =>
  names.map((name) => tile(name, "Unknown", messageOf(error), "warn"));

/** Only the busiest zones are asked. One with players is awake anyway. */
async function readScriptWarnings() {
  const busiest = (await actions.readZones())
    .filter(({ state, players }) => state === "running" && players > 0)
    .sort((one, other) => other.players - one.players).slice(0, SCRIPTED_ZONES_ASKED);
  return Promise.all(busiest.map(async ({ zone }) => {
    const [latest] = (await readScripts(zone).catch(() => null))?.errors ?? [];
    return latest && element("p", { className: "banner" },
      link(`A script has failed in ${zone}`, "scripts", zone), `: ${latest.message}`);
  }));
}

/** @param {() => unknown} onChange */
async function readShutdownWarning(onChange) {
  /** @type {Api.Shutdown} */
  const { at_ms, message } = await read("shutdown");
  return at_ms !== undefined && element("div", { className: "banner row" },
    "Shutdown at", moment(at_ms), element("bdi", {}, `“${message}”`),
    actionButton(actions.cancelShutdown, onChange));
}

/** @type {import("./main.js").ShowPage} */
export function showOverview(main, signal) {
  const charts = element("div", { className: "columns" });
  const processTable = new Table("The processes cannot be listed.", PROCESS_COLUMNS);
  const zoneTable = new Table("No zone is known.", ZONE_COLUMNS);
  const zonesLeftOut = faint("");
  const zoneFilter = searchBox("Zone or node", showZones);
  /** @type {ZoneRow[]} */
  let zones = [];

  function showZones() {
    const text = zoneFilter.value.trim();
    const matching = zones.filter(({ zone, node }) => zone.includes(text) || node === text);
    const shown = zonesToShow(matching);
    zoneTable.show(shown);
    zonesLeftOut.hidden = shown.length === matching.length;
    fill(zonesLeftOut, `The busiest ${shown.length} of ${figure(matching.length)}.`);
  }

  function showVitals() {
    processTable.show(listProcesses());
    if (samples.length === 0) return;
    fill(charts, ...Object.entries(CHARTS).map(([title, measure]) =>
      card(title, [], chart(title, measure))));
  }

  async function refreshZones() {
    try {
      const listed = await actions.readZones();
      zones = listed;
      return zoneTiles(listed);
    } catch (error) {
      zones = zones.map((zone) => ({ ...zone, state: "unknown" }));
      return unknownTiles(error, "Playing", "Zones running");
    } finally {
      showZones();
    }
  }

  const readContentTile = () => read("content").then(
    ({ hash }) => tile("Content", hash.slice(0, HASH_DIGITS_SHOWN), "The pack's hash"),
    (error) => unknownTiles(error, "Content"));

  // Each is refreshed apart, so that a slow answer holds up no other.
  const tiles = [readHealthTile, refreshZones, readContentTile].map((make) => {
    const place = element("div");
    poll(signal, SAMPLE_INTERVAL_MS, async () => fill(place, ...[await make()].flat()));
    return place;
  });

  const warnings = element("div", { className: "warnings" });
  poll(signal, WARNINGS_REFRESH_MS, async () => fill(warnings, ...await readScriptWarnings()));

  const shutdown = element("div", { className: "warnings" });
  /** @type {() => Promise<void>} */
  const refreshShutdown = async () => fill(shutdown, await readShutdownWarning(refreshShutdown));
  poll(signal, WARNINGS_REFRESH_MS, refreshShutdown);

  vitals.addEventListener("sample", showVitals, { signal });
  if (samples.length > 0) showVitals();
  main.append(
    heading("Overview", actionButton(actions.announce), actionButton(actions.reloadContent),
      actionButton(actions.scheduleShutdown, refreshShutdown)),
    shutdown, warnings, element("div", { className: "tiles" }, ...tiles), charts,
    element("div", { className: "columns wide" },
      card("Zones", [zoneFilter], zoneTable.element, zonesLeftOut),
      card("Processes", [], processTable.element)));
}
