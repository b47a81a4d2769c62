/* One player: all that they are and have, and what can be done to them. Each service's part is
 * read apart, so one that is away fails only its own cards. */

import { actionButton } from "./action.js";
import { path, read } from "./api.js";
import { playerCreatures } from "./creatures.js";
import { dataColumns, playerOwner, setData, transact } from "./custom_data.js";
import { element, fill } from "./dom.js";
import { chatCards } from "./moderation.js";
import { errorLine, messageOf } from "./notices.js";
import * as actions from "./player_actions.js";
import { poll } from "./poll.js";
import { may } from "./session.js";
import { statusFacts } from "./status.js";
import { playerStructures } from "./structures.js";
import { PagedTable, Table } from "./table.js";
import {
  badge, card, code, coordinates, facts, faint, figure, heading, link, moment, row, userLink, words,
} from "./widgets.js";
import { WORLD_COLUMNS } from "./world_page.js";

/** @typedef {(action: import("./action.js").Action) => HTMLElement | false} Offer */
/**
 * @template Row
 * @typedef {import("./table.js").Columns<Row>} Columns
 */

const REFRESH_MS = 3000;

/** @type {Columns<Api.QuestView>} */
const QUEST_COLUMNS = {
  "Quest": ({ quest }) => quest,
  "State": ({ state }) => badge(words(state), state === "completed" ? "good" : ""),
  "Steps done": ({ step }) => figure(step),
};

/** @type {Columns<Api.IdentityView>} */
const IDENTITY_COLUMNS = {
  "Provider": ({ provider }) => provider,
  "Name": ({ name }) => element("bdi", {}, name),
  "Added": ({ added_at_ms }) => moment(added_at_ms),
};

/** @type {Columns<Api.OwnPlayer>} */
const OTHER_PLAYER_COLUMNS = {
  "Id": ({ player_id }) => player_id,
  "Name": ({ name, player_id }) => userLink(name, "players", player_id),
  "World": ({ world }) => link(world, "worlds", world),
};

/** @type {Columns<Api.ItemMove>} */
const HISTORY_COLUMNS = {
  "Time": (move) => moment(move.at_ms),
  "Item": (move) => move.item,
  "Count": (move) => figure(move.count),
  "From": (move) => code(move.from),
  "To": (move) => code(move.to),
  "Reason": (move) => move.reason,
};

/** @type {(who: Api.AccountView, offer: Offer) => Columns<Api.BagStack & {place: string}>} */
const itemColumns = (who, offer) => ({
  "Item": (stack) => stack.item,
  "Count": (stack) => figure(stack.count),
  "Where": (stack) => stack.place,
  "": (stack) => row(offer(actions.takeItems(who, stack.item))),
});

/** @param {Required<Api.Inspection>} player */
const belongings = ({ inventory }) => [
  ...Object.entries(inventory.equipment).map(([slot, { item }]) =>
    ({ item, count: 1, place: words(slot) })),
  ...inventory.bag.map((stack) => ({ ...stack, place: "Bag" })),
  ...inventory.owed.map((stack) => ({ ...stack, place: "Owed" })),
];

const loading = () => element("div", {}, faint("Loading…"));

/** @param {Api.AccountView} account */
const accountFacts = ({ player_id, world, created_at_ms }) => facts({
  "Id": player_id,
  "World": link(world, "worlds", world),
  "Created": moment(created_at_ms),
  "Admin log": may("moderator") && link("Entries about them", "log", player_id),
});

/** @param {Required<Api.Inspection>} player */
const presenceFacts = ({ online, location }) => facts({
  "State": online ? badge("online", "good") : badge("offline"),
  "Zone": location.zone && link(location.zone, "map", location.zone),
  "Last saved at": location.position && coordinates(location.position),
});

/** @param {Required<Api.Inspection>} player */
const progressFacts = ({ progress }) => facts({
  "Level": figure(progress.level),
  "XP": `${figure(progress.xp)} / ${figure(progress.xp_needed)}`,
  "Score": figure(progress.score),
  "Maximum health": figure(progress.stats.hp),
  "Attack": figure(progress.stats.attack),
  "Defence": figure(progress.stats.defence),
  "Points to spend": figure(progress.stat_points),
  "Points spent":
    progress.spent_points?.map(({ stat, points }) => `${words(stat)} ${points}`).join(", "),
});

/** @type {(account: Api.AccountView, offer: Offer) => HTMLElement | undefined} */
const banCard = ({ ban, ...who }, offer) =>
  ban && card("Ban", [offer(actions.unban(who))], facts(actions.penaltyFacts(ban)));

/** @param {Api.AccountView} account */
function worldsCard({ account_id }) {
  const worlds = new PagedTable("worlds", "worlds", "Only the main one.", WORLD_COLUMNS);
  worlds.load({ account_id });
  return card("Worlds", [], worlds.element);
}

/**
 * Some parts of a player, and the cards that show them.
 * @typedef {object} Source
 * @property {string} parts
 * @property {HTMLElement[]} cards
 * @property {(player: Required<Api.Inspection>) => void} show
 * @property {PagedTable<any>[]} [lists] Read in between, so that they are never behind the cards.
 */

/** @type {(route: string, source: Source) => () => Promise<void>} */
function refresherOf(route, { parts, cards, show, lists = [] }) {
  const errors = cards.map((each) => each.insertBefore(errorLine(), each.children[1]));
  let latestRequest = 0;
  return async () => {
    const request = ++latestRequest;
    const [outcome] = await Promise.allSettled([read(`${route}?parts=${parts}`)]);
    await Promise.all(lists.map((list) => list.refresh()));
    if (request !== latestRequest) return;
    if (outcome.status === "fulfilled") show(outcome.value);
    const problem = outcome.status === "rejected" && messageOf(outcome.reason);
    errors.forEach((each) => fill(each, problem));
  };
}

/** @type {import("./main.js").ShowPage} */
export async function showPlayer(main, signal, id) {
  const route = path`players/${id}`;
  /** @type {Api.AccountView} */
  const who = await read(`${route}?parts=account`);
  /** @type {Offer} */
  const offer = (action) => actionButton(action, () => refreshers.forEach((refresh) => refresh()));
  const [account, presence, progress] = [loading(), loading(), loading()];
  const ban = element("div", { className: "optional" });
  const items = new Table("They have nothing.", itemColumns(who, offer));
  const owner = playerOwner(who);
  const data = new Table("They have no custom data.", dataColumns(owner, offer));
  const quests = new Table("They have taken no quest.", QUEST_COLUMNS);
  const creatures = playerCreatures(route, who, offer);
  const moves = new PagedTable(`${route}/history`, "moves", "No item has moved.", HISTORY_COLUMNS);
  const structures = playerStructures(id, offer);
  const identities = new Table("They cannot sign in.", IDENTITY_COLUMNS);
  const others = new Table("The account has no other player.", OTHER_PLAYER_COLUMNS);
  const cards = {
    account: card("Account", [offer(actions.rename(who))], account),
    presence: card("Presence", [], presence),
    progress: card("Progress", [offer(actions.giveXp(who)), offer(actions.takeXp(who))], progress),
    inventory: card("Inventory", [offer(actions.giveItems(who)), offer(transact(owner))],
      items.element),
    data: card("Data", [offer(setData(owner))], data.element),
    quests: card("Quests", [offer(actions.setQuest(who))], quests.element),
  };

  /** @type {Source[]} */
  const sources = [
    { parts: "account", cards: [cards.account], show(player) {
      fill(top.children[0], player.name);
      fill(account, accountFacts(player));
      identities.show(player.identities);
      others.show(player.other_players ?? []);
      fill(ban, banCard(player, offer));
    } },
    { parts: "presence", cards: [cards.presence], lists: [structures],
      show: (player) => fill(presence, presenceFacts(player),
        player.location.status && statusFacts(player.location.status)) },
    { parts: "progress,inventory,data", cards: [cards.progress, cards.inventory, cards.data],
      lists: [moves],
      show(player) {
        data.show(Object.entries(player.data).map(([key, value]) => ({ key, value })));
        fill(progress, progressFacts(player));
        items.show(belongings(player));
      } },
    { parts: "quests", cards: [cards.quests], show: (player) => quests.show(player.quests.quests) },
    creatures.source,
  ];
  const refreshers = sources.map((source) => refresherOf(route, source));

  const forAccount = [actions.teleport, actions.kick, actions.ban, actions.exportAccount];
  const top = heading(who.name, ...forAccount.map((action) => offer(action(who))),
    actionButton(actions.erase(who), () => location.assign("#/players")));
  main.append(
    top, ban,
    element("div", { className: "columns" }, cards.account, cards.presence, cards.progress),
    element("div", { className: "columns wide" },
      cards.inventory, cards.quests, cards.data, card("Structures", [], structures.element),
      card("Signs in by", [offer(actions.resetPassword(who))], identities.element),
      card("Other players", [], others.element), worldsCard(who), ...chatCards(who, signal)),
    ...creatures.cards, card("Item history", [], moves.element));
  refreshers.forEach((refresh) => poll(signal, REFRESH_MS, refresh));
}
