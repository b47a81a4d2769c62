/* The live map of one zone, with its legend and what is selected. */

import { actionButton } from "./action.js";
import { path, read } from "./api.js";
import { readZoneNamesBeside } from "./cluster_actions.js";
import { talentFigures, traitText } from "./creatures.js";
import { element, fill } from "./dom.js";
import { heightAt, readTerrain } from "./ground.js";
import { REMOVABLE_KINDS, remove, spawn } from "./map_actions.js";
import { CONTROLS_HELP, attachControls, spotOf } from "./map_controls.js";
import { ENTITY_KINDS, Legend } from "./map_legend.js";
import { MapView } from "./map_view.js";
import { poll } from "./poll.js";
import { CHARACTER_KINDS, characterRoute, statusActions, statusFacts } from "./status.js";
import { covers, readStructures, removeStructure, structureFacts } from "./structures.js";
import {
  card, coordinates, facts, faint, figure, heading, link, pageChoice, row, words,
} from "./widgets.js";

const REFRESH_MS = 500;
const STRUCTURE_REFRESH_MS = 3000;
const ENTITY_LIMIT = 65536; // as many as a zone holds, so one page has them all
const ENTITY_QUERY = `?limit=${ENTITY_LIMIT}&kinds=${ENTITY_KINDS.join(",")}`;

/** @param {Api.EntitySummary} entity */
const entityFacts = (entity) => facts({
  "Kind": words(entity.kind),
  "Type": entity.type,
  "Player": entity.player_id && link(entity.name || entity.player_id, "players", entity.player_id),
  "Id": entity.id,
  "Health": entity.hp !== undefined && figure(entity.hp),
  "Level": entity.level !== undefined && figure(entity.level),
  "Sex": entity.sex,
  "Talents": entity.talents && talentFigures(entity.talents),
  "Traits": entity.traits && traitText(entity.traits),
  "Position": coordinates(entity.position),
});

/** @type {(view: MapView, goneId: string) => HTMLElement} For a place that has nothing on it. */
function placeFacts({ ringed, terrain }, goneId) {
  if (goneId) return faint(`Entity ${goneId} has gone.`);
  if (!ringed) return faint("Nothing yet.");
  const { x, z } = ringed;
  return facts({ "Ground": coordinates([x, heightAt(terrain, x, z), z]) });
}

/** @type {(main: HTMLElement, signal: AbortSignal, zone: string, view: MapView) => void} */
function showZone(main, signal, zone, view) {
  const legend = new Legend(update);
  const details = element("div");
  const removal = element("div");
  const status = element("div");
  const statusButtons = row();
  /** @type {Api.EntitySummary[]} */
  let entities = [];
  /** @type {Api.StructureSummary[]} */
  let structures = [];
  let selectedId = "";

  function update() {
    const selected = entities.find(({ id }) => id === selectedId);
    view.entities = legend.sift(entities, structures.length);
    view.structures = legend.shows("structure") ? structures : [];
    const { ringed } = view;
    const structure = !selectedId && ringed && view.structures.find((each) => covers(each, ringed));
    if (selected) view.ringed = spotOf(selected);
    fill(details, selected ? entityFacts(selected)
      : structure ? structureFacts(structure) : placeFacts(view, selectedId));
    fill(removal, selected && REMOVABLE_KINDS.includes(selected.kind) &&
      actionButton(remove(zone, selected)),
    structure && actionButton(removeStructure(structure), updateStructures));
    view.redraw();
  }

  async function updateStructures() {
    structures = await readStructures(zone);
    update();
  }

  const selectedCharacter = () =>
    entities.find(({ id, kind }) => id === selectedId && CHARACTER_KINDS.includes(kind));

  async function updateStatus() {
    const character = selectedCharacter();
    const found = character && await read(characterRoute(zone, character.id)).catch(() => null);
    if (character?.id === selectedCharacter()?.id) fill(status, found && statusFacts(found));
    if (!selectedCharacter()) fill(statusButtons);
  }

  const controls = attachControls(view, (spot, entity) => {
    view.ringed = spot;
    selectedId = entity?.id ?? "";
    const character = selectedCharacter();
    const actions = character ? statusActions(zone, character) : [];
    fill(statusButtons, ...actions.map((action) => actionButton(action)));
    fill(status);
    update();
  });
  main.append(
    poll(signal, REFRESH_MS, async () => {
      entities = (await read(path`zones/${zone}/entities` + ENTITY_QUERY)).entities;
      update();
      await updateStatus();
    }),
    poll(signal, STRUCTURE_REFRESH_MS, updateStructures),
    element("div", { className: "map" },
      element("div", { className: "viewport" }, view.canvas, controls),
      element("aside", {},
        card("Selected", [removal], details, status, statusButtons),
        card("In this zone", [], legend.element))),
    element("small", { className: "faint" }, CONTROLS_HELP));
}

/** @type {import("./main.js").ShowPage} */
export async function showMap(main, signal, subject) {
  const names = await readZoneNamesBeside(subject);
  const zone = subject || names[0];
  const top = heading("Live map", pageChoice("zone", "map", names, zone));
  main.append(top);
  const view = new MapView(await readTerrain(zone));
  top.append(actionButton(spawn(zone, view)) || "");
  showZone(main, signal, zone, view);
}
