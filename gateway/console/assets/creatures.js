/* A player's creatures: the party, the box, the eggs, and the ledger of their moves. */

import { choiceField, countField, textField } from "./action.js";
import { read } from "./api.js";
import { element } from "./dom.js";
import { keyField, post, transfer } from "./player_actions.js";
import { PagedTable, Table } from "./table.js";
import { badge, button, card, figure, link, moment, row, words } from "./widgets.js";

/** @typedef {import("./action.js").Action} Action */
/** @typedef {import("./player_page.js").Offer} Offer */
/** @typedef {(id: string) => HTMLElement} IdCell */
/**
 * @template Row
 * @typedef {import("./table.js").Columns<Row>} Columns
 */

const NO_TALENTS = { hp: 0, attack: 0, defence: 0 };
const TALENT_LABELS = { hp: "HP talent", attack: "Attack talent", defence: "Defence talent" };
const BOX_ORDERS =
  ["id", "species", "level", "sex", "hp", "attack", "defence", "talents", "traits"];

/** @param {Record<string, number>} talents */
const talentFields = (talents) => Object.entries(TALENT_LABELS).map(([name, label]) =>
  countField(label, name, { min: "0", max: "100", value: `${talents[name]}` }));

/** @param {Record<string, string>} values */
const talentsFrom = ({ hp, attack, defence }) =>
  ({ hp: Number(hp), attack: Number(attack), defence: Number(defence) });

/** @param {Api.Talents} talents */
export const talentFigures = ({ hp, attack, defence }) =>
  element("span", { title: "HP / attack / defence" }, `${hp} / ${attack} / ${defence}`);

/** @param {Api.PalTrait[]} traits */
export const traitText = (traits) => traits.map(({ trait }) => trait).join(", ");

/** @param {Api.PalTrait[]} traits */
const traitField = async (traits) => textField("Traits, with commas between", "traits",
  { required: false, value: traitText(traits), title: (await read("keys")).traits.join(", ") });

/** @param {string} text */
const traitsFrom = (text) => text.split(/[\s,]+/).filter(Boolean).map((trait) => ({ trait }));

/** @type {(who: Api.AccountView) => Action} */
const give = (who) => ({
  label: "Give creature",
  role: "admin",
  note: "It counts as a capture, and goes to the box if the party is full.",
  fields: async () => [
    await keyField("Species", "species", "species"),
    countField("Level", "level"),
    choiceField("Sex", "sex", ["any", "female", "male"]),
    ...talentFields(NO_TALENTS),
    await traitField([]),
  ],
  run: ({ species, level, sex, traits, ...talents }) => transfer(who, "pals", {
    species, level: Number(level), sex, talents: talentsFrom(talents), traits: traitsFrom(traits),
  }),
});

/** @type {(who: Api.AccountView, pal: Api.PalView) => Action} */
const setTalents = (who, pal) => ({
  label: "Talents",
  subject: `${pal.species} ${pal.id}`,
  role: "admin",
  fields: () => talentFields(pal.talents),
  run: (values) => post(who, "pals/talents", { pal: pal.id, talents: talentsFrom(values) }),
});

/** @type {(who: Api.AccountView, pal: Api.PalView) => Action} */
const setTraits = (who, pal) => ({
  label: "Traits",
  subject: `${pal.species} ${pal.id}`,
  role: "admin",
  fields: async () => [await traitField(pal.traits)],
  run: ({ traits }) => post(who, "pals/traits", { pal: pal.id, traits: traitsFrom(traits) }),
});

/** @type {(who: Api.AccountView, id: string, species: string) => Action} */
const take = (who, id, species) => ({
  label: "Take",
  subject: `${species} ${id}`,
  role: "admin",
  dangerous: true,
  note: "The creature is gone for good.",
  run: () => post(who, "pals/remove", { pal: id }),
});

/** @type {(who: Api.AccountView, offer: Offer, idCell: IdCell) => Columns<Api.PalView>} */
const palColumns = (who, offer, idCell) => ({
  "Id": (pal) => idCell(pal.id),
  "Species": (pal) => pal.species,
  "Name": (pal) => pal.name,
  "Level": (pal) => figure(pal.level),
  "Sex": (pal) => pal.sex,
  "Talents": (pal) => talentFigures(pal.talents),
  "Traits": (pal) => traitText(pal.traits),
  "State": (pal) => row(pal.reserved && badge("reserved", "warn"),
    pal.revives_at_ms !== undefined && badge("dead"),
    pal.rests_until_ms !== undefined && badge("resting")),
  "": (pal) => row(offer(setTalents(who, pal)), offer(setTraits(who, pal)),
    offer(take(who, pal.id, pal.species))),
});

/** @type {(who: Api.AccountView, offer: Offer, idCell: IdCell) => Columns<Api.EggView>} */
const eggColumns = (who, offer, idCell) => ({
  "Id": (egg) => idCell(egg.id),
  "Hatches": (egg) => moment(egg.hatches_at_ms),
  "": (egg) => row(offer(take(who, egg.id, "egg"))),
});

/** @param {string | undefined} id */
const playerLink = (id) => id && link(id, "players", id);

/** @type {(idCell: IdCell) => Columns<Api.PalMove>} */
const moveColumns = (idCell) => ({
  "Time": (move) => moment(move.at_ms),
  "Move": (move) => move.trade_id ? `${move.kind} ${move.trade_id}` : move.kind,
  "Creature": (move) => idCell(move.pal),
  "Species": (move) => move.species,
  "Level": (move) => figure(move.level),
  "From": (move) => playerLink(move.from),
  "To": (move) => playerLink(move.to),
  "Parents": ({ mother, father }) => mother && father && row(idCell(mother), idCell(father)),
});

/** @param {PagedTable<Api.PalView>} box */
function orderChoice(box) {
  const choice = element("select", { name: "sort", ariaLabel: "Sort the box" },
    ...BOX_ORDERS.map((order) => new Option(words(`by ${order}`), order)));
  choice.onchange = () => box.load({ sort: choice.value });
  return choice;
}

/**
 * A creature's id is a button, which narrows the history to all its moves, whoever owned it.
 * @param {string} route The player's.
 * @param {Api.AccountView} who
 * @param {Offer} offer
 */
export function playerCreatures(route, who, offer) {
  /** @param {string} pal */
  function narrowHistory(pal) {
    showAll.hidden = !pal;
    moves.load({ pal });
    moves.element.scrollIntoView({ block: "nearest" });
  }
  /** @type {IdCell} */
  const idCell = (id) =>
    Object.assign(button(id, () => narrowHistory(id)), { ariaLabel: `History of ${id}` });
  const showAll = Object.assign(button("Show all", () => narrowHistory("")), { hidden: true });
  const columns = palColumns(who, offer, idCell);
  const party = new Table("The party is empty.", columns);
  const eggs = new Table("They have no egg.", eggColumns(who, offer, idCell));
  const box = new PagedTable(`${route}/pals/box`, "pals", "The box is empty.", columns);
  /** @type {PagedTable<Api.PalMove>} */
  const moves = new PagedTable(`${route}/pals/history`, "moves", "No creature has moved.",
    moveColumns(idCell));
  const partyCard = card("Party", [offer(give(who))], party.element);
  const eggCard = card("Eggs", [], eggs.element);
  return {
    cards: [partyCard, eggCard, card("Storage box", [orderChoice(box)], box.element),
      card("Creature history", [showAll], moves.element)],
    /** @type {import("./player_page.js").Source} */
    source: {
      parts: "party",
      cards: [partyCard, eggCard],
      lists: [box, moves],
      show(player) {
        party.show(player.party.pals);
        eggs.show(player.party.eggs ?? []);
      },
    },
  };
}
