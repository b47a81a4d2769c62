/* What an admin can do to zones, nodes and the whole cluster. */

import { NoEffect, choiceField, countField, showWarnings, textField } from "./action.js";
import { change, cumulativeChange, describeFault, path, read } from "./api.js";

/** @typedef {import("./action.js").Action} Action */

const ANNOUNCEMENT_LIMIT = 500;
const SHUTDOWN_MESSAGE_LIMIT = 200;
const MINUTE_S = 60;

export const MAIN_WORLD = "main";

/** @type {(world?: string) => Promise<Api.ZoneStatus[]>} With none, every world's loaded ones. */
export const readZones = async (world) =>
  (await read(world ? path`zones?world=${world}` : "zones")).zones;

/** @param {string} zone Any zone of the world, or "" for the main one. Gives its zones' names. */
export async function readZoneNamesBeside(zone) {
  const world = zone.includes("-") ? zone.split("-")[0] : MAIN_WORLD;
  return (await readZones(world)).map((each) => each.zone);
}

export const announcementField = () => textField("Text", "text", { maxLength: ANNOUNCEMENT_LIMIT });

/** @type {Action} */
export const announce = {
  label: "Announce",
  role: "moderator",
  fields: async () => [
    announcementField(),
    choiceField("To", "zone", [["", "Everyone, in every world"], ...await readZoneNamesBeside("")]),
  ],
  run: ({ text, zone }) =>
    cumulativeChange("POST", "announcements", { text, zone: zone || undefined }),
};

/** @type {Action} */
export const scheduleShutdown = {
  label: "Schedule shutdown",
  role: "admin",
  dangerous: true,
  note: "Players are warned as it nears, and nobody can join in its last minute.",
  fields: () => [
    countField("In minutes", "minutes", { value: "15" }),
    textField("Message", "message", { maxLength: SHUTDOWN_MESSAGE_LIMIT }),
  ],
  run: ({ minutes, message }) =>
    change("POST", "shutdown", { in_s: Number(minutes) * MINUTE_S, message }),
};

/** @type {Action} */
export const cancelShutdown = {
  label: "Call it off",
  role: "admin",
  run: () => change("DELETE", "shutdown"),
};

/** @type {Action} */
export const reloadContent = {
  label: "Reload content",
  role: "admin",
  note: "This gateway's content folder becomes the cluster's pack, if every process accepts it.",
  async run() {
    /** @type {Api.ReloadReport} */
    const { changed, behind, warnings } = await change("POST", "content/reload");
    const outcome = changed ? "The new pack is running." : "The pack has not changed.";
    if (warnings.length) showWarnings("Content warnings", outcome, warnings.map(describeFault));
    return behind.length ? `${outcome} No answer from ${behind.join(", ")}.` : outcome;
  },
};

/** @type {(zone: string) => Action} */
export const saveZone = (zone) => ({
  label: "Save",
  subject: zone,
  role: "admin",
  note: "Stores the zone and its players now.",
  run: () => change("POST", path`zones/${zone}/save`),
});

/** @type {(zone: string) => Action} */
export const drainZone = (zone) => ({
  label: "Drain",
  subject: zone,
  role: "admin",
  note: "Moves the zone to another sim-node. Its players stay connected.",
  async fields() {
    /** @type {Api.NodeStatus[]} */
    const nodes = (await read("nodes")).nodes;
    const owner = (await readZones()).find((each) => each.zone === zone)?.node;
    const takers = nodes.filter(({ name, role, state }) =>
      role === "sim-node" && state === "live" && name !== owner);
    return [choiceField("To", "to", [["", "The least busy"], ...takers.map(({ name }) => name)])];
  },
  async run({ to }) {
    /** @type {Api.ZoneStatus} */
    const now = await change("POST", path`zones/${zone}/drain`, { to: to || undefined });
    return now.state === "running" || now.state === "asleep"
      ? new NoEffect(`Nothing happened: ${zone} is on ${now.node} already.`)
      : `${zone} is moving to ${now.moving_to ?? now.node}.`;
  },
});

/** @type {(node: string) => Action} */
export const drainNode = (node) => ({
  label: "Drain",
  subject: node,
  role: "admin",
  note: "It hands its zones to other sim-nodes, and takes no more.",
  async run() {
    /** @type {Api.NodeStatus} */
    const { state, no_other_node } = await change("POST", path`nodes/${node}/drain`);
    if (!no_other_node) return `${node} is ${state}.`;
    return new NoEffect("No zone has moved: there is no other sim-node to take them. " +
      `${node} keeps them until there is one, or until you undrain it.`);
  },
});

/** @type {(node: string) => Action} */
export const undrainNode = (node) => ({
  label: "Undrain",
  subject: node,
  role: "admin",
  note: "It takes its share of the zones again.",
  run: () => change("POST", path`nodes/${node}/undrain`),
});
