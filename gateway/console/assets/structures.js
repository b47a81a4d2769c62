/* What players have built: on the map, and on a player's page. */

import { change, path, read } from "./api.js";
import { PagedTable } from "./table.js";
import { coordinates, facts, figure, link, row, userLink } from "./widgets.js";

/** @typedef {Api.StructureSummary} Structure */

const CELL_M = 3;
const LONE_FURNITURE_M = 1.5;
const PAGE_SIZE = 1000;
const MOST_ON_MAP = 5 * PAGE_SIZE;

/** @type {(zone: string) => Promise<Structure[]>} */
export async function readStructures(zone) {
  const structures = [];
  const query = new URLSearchParams({ limit: String(PAGE_SIZE) });
  do {
    /** @type {Api.StructurePage} */
    const page = await read(path`zones/${zone}/structures` + `?${query}`);
    structures.push(...page.structures);
    query.set("cursor", page.next_cursor ?? "");
  } while (query.get("cursor") && structures.length < MOST_ON_MAP);
  return structures;
}

/** @param {Structure} structure The ground that it covers, in metres in its own frame. */
export function footprint({ pieces, furniture, least_cell: least, greatest_cell: greatest }) {
  const cell = pieces === furniture ? LONE_FURNITURE_M : CELL_M;
  return {
    left: (least.x - 0.5) * cell,
    top: (least.z - 0.5) * cell,
    width: (greatest.x - least.x + 1) * cell,
    depth: (greatest.z - least.z + 1) * cell,
  };
}

/** @type {(structure: Structure, spot: import("./map_view.js").Spot) => boolean} */
export function covers(structure, spot) {
  const { position, yaw } = structure;
  const [east, north] = [spot.x - position[0], spot.z - position[2]];
  const { left, top, width, depth } = footprint(structure);
  const x = east * Math.cos(yaw) - north * Math.sin(yaw) - left;
  const z = east * Math.sin(yaw) + north * Math.cos(yaw) - top;
  return x >= 0 && x <= width && z >= 0 && z <= depth;
}

/** @param {Structure} structure */
export const ownerName = ({ owner, owner_name }) => owner_name || `player ${owner}`;

/** @param {Structure} structure */
export const structureFacts = (structure) => facts({
  "Structure": structure.id,
  "Owner": userLink(ownerName(structure), "players", structure.owner),
  "Access": structure.is_shared ? "The owner and their group" : "The owner alone",
  "Pieces": figure(structure.pieces),
  "Furniture": figure(structure.furniture),
  "Position": coordinates(structure.position),
});

/** @type {(structure: Structure) => import("./action.js").Action} */
export const removeStructure = ({ zone, id }) => ({
  label: "Remove",
  subject: `structure ${id} of ${zone}`,
  role: "admin",
  dangerous: true,
  note: "Its builders are refunded. What its chests and stations held is left there in piles.",
  run: () => change("DELETE", path`zones/${zone}/structures/${id}`),
});

/** @type {(id: string, offer: import("./player_page.js").Offer) => PagedTable<Structure>} */
export const playerStructures = (id, offer) =>
  new PagedTable(path`players/${id}/structures`, "structures", "They own no structure.", {
    "Where": ({ zone, position }) => row(link(zone, "map", zone), coordinates(position)),
    "Id": (structure) => structure.id,
    "Pieces": ({ pieces }) => figure(pieces),
    "": (structure) => row(offer(removeStructure(structure))),
  });
