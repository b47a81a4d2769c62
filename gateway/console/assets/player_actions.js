/* What an admin can do to one player. */

import { NoEffect, choiceField, countField, revealSecret, textField } from "./action.js";
import { LONG_TIMEOUT_MS, change, cumulativeChange, path, read, readText } from "./api.js";
import { readZones } from "./cluster_actions.js";
import { element } from "./dom.js";
import { placeFields, placeFrom, readTerrain } from "./ground.js";
import { moment, words } from "./widgets.js";

/** @typedef {import("./action.js").Action} Action */

const REASON_LIMIT = 200;
const HOUR_S = 3600;
const DAY_S = 24 * HOUR_S;
const DOWNLOAD_LIFE_MS = 60_000;
const QUEST_STATES = ["active", "ready", "completed", "not_taken"];

/**
 * @typedef {(who: Api.AccountView, route: string, fields: Record<string, any>) => Promise<any>}
 *   Post
 */

/** @type {Post} */
export const post = (who, route, fields) =>
  change("POST", path`players/${who.player_id}/` + route, fields);

/** @type {Post} */
export const transfer = (who, route, fields) =>
  cumulativeChange("POST", path`players/${who.player_id}/` + route, fields);

/** @type {(label: string, name: string, table: string) => Promise<HTMLElement>} */
export const keyField = async (label, name, table) =>
  choiceField(label, name, (await read("keys"))[table].sort());

/** @type {(who: Api.AccountView) => Action} */
export const giveItems = (who) => ({
  label: "Give items",
  role: "admin",
  note: "What does not fit in the bag is owed.",
  fields: async () => [await keyField("Item", "item", "items"), countField("Count", "count")],
  run: ({ item, count }) => transfer(who, "items", { item, count: Number(count) }),
});

/** @type {(who: Api.AccountView, item: string) => Action} */
export const takeItems = (who, item) => ({
  label: "Take",
  subject: item,
  role: "admin",
  dangerous: true,
  note: "First what is owed, then from the bag, then what is worn.",
  fields: () => [countField("Count", "count")],
  run: ({ count }) => transfer(who, "items/remove", { item, count: Number(count) }),
});

/** @type {(who: Api.AccountView) => Action} */
export const giveXp = (who) => ({
  label: "Give XP",
  role: "admin",
  fields: () => [countField("XP", "xp")],
  run: ({ xp }) => transfer(who, "xp", { xp: Number(xp) }),
});

/** @type {(who: Api.AccountView) => Action} */
export const takeXp = (who) => ({
  label: "Take XP",
  role: "admin",
  dangerous: true,
  note: "The levels that it gave go with it.",
  fields: () => [countField("XP", "xp")],
  run: ({ xp }) => transfer(who, "xp/remove", { xp: Number(xp) }),
});

/** @type {(who: Api.AccountView) => Action} */
export const setQuest = (who) => ({
  label: "Set quest",
  role: "admin",
  note: "Prerequisites are ignored. Completing a quest pays its reward, and cannot be undone.",
  fields: async () => [
    await keyField("Quest", "quest", "quests"),
    choiceField("State", "state", QUEST_STATES.map((state) => [state, words(state)])),
    countField("Steps done, if active", "step", { min: "0", value: "0" }),
  ],
  run: ({ quest, state, step }) =>
    post(who, "quests", { quest, state, step: state === "active" ? Number(step) : undefined }),
});

/** @type {(who: Api.AccountView) => Action} */
export const teleport = (who) => ({
  label: "Teleport",
  subject: who.name,
  role: "moderator",
  async fields() {
    const zones = (await readZones(who.world)).filter((zone) => !zone.is_instance);
    return [choiceField("Zone", "zone", zones.map(({ zone }) => zone)), ...placeFields(0, 0)];
  },
  run: async ({ zone, ...place }) =>
    post(who, "teleport", { zone, position: placeFrom(await readTerrain(zone), place) }),
});

/** @type {(who: Api.AccountView) => Action} */
export const kick = (who) => ({
  label: "Kick",
  subject: who.name,
  role: "moderator",
  note: "They are told the reason, and may join again.",
  fields: () => [textField("Reason", "reason", { required: false, maxLength: REASON_LIMIT })],
  run: async ({ reason }) => (await post(who, "kick", { reason })).was_online ||
    new NoEffect(`Nothing happened: ${who.name} is not online.`),
});

/** Those of a ban or a mute. */
export const penaltyFields = () => [
  textField("Reason", "reason", { maxLength: REASON_LIMIT }),
  countField("Length", "length", { value: "", required: false, placeholder: "For good" }),
  choiceField("In", "unit_s", [[`${DAY_S}`, "Days"], [`${HOUR_S}`, "Hours"]]),
];

/** @param {Record<string, string>} values */
export const penaltyFrom = ({ reason, length, unit_s }) =>
  ({ reason, duration_s: Number(length) * Number(unit_s) || undefined });

/** @param {Api.Ban | Api.Mute} penalty */
export const penaltyFacts = ({ reason, expires_at_ms }) =>
  ({ "Reason": reason, "Until": expires_at_ms ? moment(expires_at_ms) : "For good" });

/** @type {(who: Api.AccountView) => Action} */
export const ban = (who) => ({
  label: "Ban",
  subject: who.name,
  role: "moderator",
  dangerous: true,
  note: "They are told the reason. It takes the place of any earlier ban.",
  fields: penaltyFields,
  run: (values) => post(who, "ban", penaltyFrom(values)),
});

/** @type {(who: Api.AccountView) => Action} */
export const unban = (who) => ({
  label: "Unban",
  subject: who.name,
  role: "moderator",
  run: () => change("DELETE", path`players/${who.player_id}/ban`),
});

/** @type {(who: Api.AccountView) => Action} */
export const rename = (who) => ({
  label: "Rename",
  role: "moderator",
  note: "The account's other players of the same name are renamed too.",
  fields: () => [textField("Name", "name")],
  run: ({ name }) => post(who, "rename", { name }),
});

/** @type {(who: Api.AccountView) => Action} */
export const resetPassword = (who) => ({
  label: "Reset password",
  role: "admin",
  note: "Gives a code that works once, for 24 hours. Whoever has it can take over the account.",
  async run() {
    const { code } = await change("POST", path`players/${who.player_id}/password-reset`);
    revealSecret(`Reset code for ${who.name}`, "code", code);
  },
});

/** @type {(who: Api.AccountView) => Action} */
export const exportAccount = (who) => ({
  label: "Export",
  subject: who.name,
  role: "admin",
  note: "Downloads all that is stored about them. The export is logged.",
  async run() {
    // Not parsed: JavaScript would round its 64-bit numbers.
    const text = await readText(path`players/${who.player_id}/export`, LONG_TIMEOUT_MS);
    const href = URL.createObjectURL(new Blob([text], { type: "application/json" }));
    element("a", { href, download: `player-${who.player_id}.json` }).click();
    setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_LIFE_MS);
  },
});

/** @type {(who: Api.AccountView) => Action} */
export const erase = (who) => ({
  label: "Erase",
  subject: who.name,
  role: "admin",
  dangerous: true,
  note: "The account is deleted, with all its players and what they have. This cannot be undone.",
  fields: () => [textField(`To confirm, type their id: ${who.player_id}`, "id")],
  async run({ id }) {
    if (id.trim() !== who.player_id) throw new Error("That is not their id.");
    await change("DELETE", path`players/${who.player_id}`);
  },
});
