/* An entry of the admin log as a sentence: "root gave 3 stone to Alice". */

import { element } from "./dom.js";
import { clockTime, coordinates, figure, link, moment, userLink } from "./widgets.js";

/** @typedef {import("./dom.js").Child} Child */

/**
 * @typedef {object} Parts
 * @property {Child} who The player.
 * @property {any} body Empty if the log has none.
 * @property {string[]} path The segments after /admin/v1.
 */

/** @type {[string, number][]} */
const UNITS_S = [["day", 86_400], ["hour", 3600], ["minute", 60], ["second", 1]];

/** @param {string | undefined} text */
const quoted = (text) => text && element("span", {}, ": “", element("bdi", {}, text), "”");

/** @param {string} id */
const world = (id) => link(`world ${id}`, "worlds", id);

/** @param {number} seconds */
function duration(seconds) {
  const [unit, size] = UNITS_S.find(([, each]) => seconds % each === 0) ?? ["second", 1];
  return `${figure(seconds / size)} ${unit}${seconds === size ? "" : "s"}`;
}

/** @param {{duration_s?: number, expires_at_ms?: number, reason?: string}} penalty */
function penaltyLength({ duration_s, expires_at_ms, reason }) {
  if (expires_at_ms) return element("span", {}, " until ", moment(expires_at_ms));
  return duration_s ? ` for ${duration(duration_s)}` : reason && " for good";
}

/** @type {(body: any) => string} */
const items = ({ item, count }) => (item ? `${figure(count)} ${item}` : "items");

/** @type {(body: any) => string} */
const xp = (body) => (body.xp ? `${figure(body.xp)} XP` : "XP");

/** @type {(body: any) => string} */
const creature = ({ species, level = 1 }) =>
  (species ? `a level ${level} ${species}` : "a creature");

/** @type {(verb: string, counts?: Record<string, number>) => string[]} */
const moves = (verb, counts = {}) =>
  Object.entries(counts).map(([item, count]) => `${verb} ${items({ item, count })}`);

/** @type {(whose: string, set?: object, add?: object) => string[]} */
const dataChanges = (whose, set, add) =>
  Object.keys({ ...set, ...add }).map((key) => `change ${whose}${key}`);

/** @param {any} body What a transaction was to do: ": take 5 gold, give 1 sphere". */
function steps(body) {
  const all = [
    ...moves("take", body.take), ...moves("give", body.give),
    ...(body.pals ?? []).map((/** @type {any} */ pal) => `give ${creature(pal)}`),
    ...body.xp ? [`give ${xp(body)}`] : [],
    ...dataChanges("", body.set, body.add),
    ...dataChanges("the world's ", body.world_set, body.world_add),
    ...(body.emit ?? []).map((/** @type {any} */ event) => `emit ${event.name}`),
  ];
  return all.length > 0 && element("span", {}, ": ", element("bdi", {}, all.join(", ")));
}

/**
 * By route: the verb, its past tense, and what follows it.
 * @type {Record<string, [string, string, (parts: Parts) => Child[]]>}
 */
const SENTENCES = {
  "POST /players/{id}/kick": ["kick", "kicked", ({ who, body }) => [who, quoted(body.reason)]],
  "POST /players/{id}/ban":
    ["ban", "banned", ({ who, body }) => [who, penaltyLength(body), quoted(body.reason)]],
  "DELETE /players/{id}/ban": ["unban", "unbanned", ({ who }) => [who]],
  "POST /players/{id}/mute":
    ["mute", "muted", ({ who, body }) => [who, penaltyLength(body), quoted(body.reason)]],
  "DELETE /players/{id}/mute": ["unmute", "unmuted", ({ who }) => [who]],
  "GET /players/{id}/messages": ["read", "read", ({ who }) => ["the messages of ", who]],
  "DELETE /messages/{message}": ["delete", "deleted", ({ path }) => [`message ${path[1]}`]],
  "GET /reports": ["read", "read", () => ["the reports"]],
  "DELETE /reports/{message}":
    ["dismiss", "dismissed", ({ path }) => [`the reports of message ${path[1]}`]],
  "DELETE /groups/{group}": ["disband", "disbanded", ({ path }) => [`group ${path[1]}`]],
  "POST /players/{id}/teleport": ["teleport", "teleported", ({ who, body }) =>
    [who, body.zone && ` to ${body.zone} at ${coordinates(body.position)}`]],
  "POST /players/{id}/items": ["give", "gave", ({ who, body }) => [items(body), " to ", who]],
  "POST /players/{id}/items/remove":
    ["take", "took", ({ who, body }) => [items(body), " from ", who]],
  "POST /players/{id}/xp": ["give", "gave", ({ who, body }) => [xp(body), " to ", who]],
  "POST /players/{id}/xp/remove": ["take", "took", ({ who, body }) => [xp(body), " from ", who]],
  "POST /players/{id}/pals": ["give", "gave", ({ who, body }) => [creature(body), " to ", who]],
  "POST /players/{id}/pals/remove": ["take", "took", ({ who, body }) =>
    [body.pal ? `creature ${body.pal}` : "a creature", " from ", who]],
  "POST /players/{id}/pals/talents": ["set", "set", ({ who, body }) => [
    body.pal ? `the talents of creature ${body.pal}` : "a creature's talents", " for ", who]],
  "POST /players/{id}/pals/traits": ["set", "set", ({ who, body }) => [
    body.pal ? `the traits of creature ${body.pal}` : "a creature's traits", " for ", who]],
  "POST /players/{id}/quests": ["set", "set", ({ who, body }) => [
    body.quest ? `the quest ${body.quest} to ${body.state.replace("_", " ")}` : "a quest",
    body.step && `, with ${body.step} of its steps done,`, " for ", who]],
  "POST /players/{id}/transact":
    ["make", "made", ({ who, body }) => ["a transaction for ", who, steps(body)]],
  "POST /world/transact":
    ["make", "made", ({ body }) => ["a transaction for the world", steps(body)]],
  "POST /clock": ["set", "set", ({ body }) =>
    ["the clock", body.hour !== undefined && ` to ${clockTime(body.hour)}`]],
  "POST /players/{id}/rename": ["rename", "renamed", ({ who, body }) => [who, quoted(body.name)]],
  "POST /players/{id}/password-reset":
    ["issue", "issued", ({ who }) => ["a password reset code for ", who]],
  "POST /worlds": ["make", "made", ({ body }) => ["an open world", quoted(body.name)]],
  "DELETE /worlds/{world}": ["delete", "deleted", ({ path }) => [world(path[1])]],
  "POST /worlds/{world}/restore": ["restore", "restored", ({ path }) => [world(path[1])]],
  "POST /worlds/{world}/rename":
    ["rename", "renamed", ({ body, path }) => [world(path[1]), quoted(body.name)]],
  "POST /worlds/{world}/settings": ["change", "changed", ({ body, path }) =>
    ["the settings of ", world(path[1]), body.settings && `: ${JSON.stringify(body.settings)}`]],
  "POST /worlds/{world}/transfer": ["hand", "handed", ({ body, path }) =>
    [world(path[1]), ` over to player ${body.player_id ?? "unknown"}`]],
  "POST /shutdown": ["schedule", "scheduled", ({ body }) =>
    ["a shutdown", body.in_s && ` in ${duration(body.in_s)}`, quoted(body.message)]],
  "DELETE /shutdown": ["call", "called", () => ["the shutdown off"]],
  "GET /players/{id}/export": ["export", "exported", ({ who }) => ["the data of ", who]],
  "DELETE /players/{id}": ["erase", "erased", ({ who }) => [who]],
  "POST /announcements": ["announce", "announced", ({ body }) => (body.text
    ? ["to ", body.zone ?? (body.world ? world(body.world) : "everyone"), quoted(body.text)]
    : ["something"])],
  "POST /zones/{zone}/entities": ["spawn", "spawned", ({ body, path }) => [
    body.type ? `the ${body.kind} ${body.type}` : "something", ` in ${path[1]}`,
    body.position && ` at ${coordinates(body.position)}`, body.hp && `, with ${body.hp} health`]],
  "DELETE /zones/{zone}/entities/{entity}":
    ["remove", "removed", ({ path }) => [`entity ${path[3]} from ${path[1]}`]],
  "DELETE /zones/{zone}/structures/{structure}":
    ["remove", "removed", ({ path }) => [`structure ${path[3]} from ${path[1]}`]],
  "POST /zones/{zone}/characters/{character}/effects": ["apply", "applied", ({ body, path }) =>
    [body.effect ?? "an effect", ` to entity ${path[3]} in ${path[1]}`]],
  "POST /zones/{zone}/characters/{character}/effects/cure": ["cure", "cured", ({ body, path }) =>
    [`entity ${path[3]} in ${path[1]} of `, body.effect ?? "an effect"]],
  "POST /zones/{zone}/characters/{character}/meters": ["set", "set", ({ body, path }) => [
    body.meter ? `${body.meter} to ${body.value}` : "a meter",
    ` for entity ${path[3]} in ${path[1]}`]],
  "POST /zones/{zone}/save": ["save", "saved", ({ path }) => [`the zone ${path[1]}`]],
  "POST /zones/{zone}/drain": ["order", "ordered", ({ body, path }) =>
    [`the zone ${path[1]} to move to ${body.to ?? "another sim-node"}`]],
  "POST /nodes/{node}/drain": ["mark", "marked", ({ path }) => [`${path[1]} for draining`]],
  "POST /nodes/{node}/undrain": ["undrain", "undrained", ({ path }) => [path[1]]],
  "POST /content/reload": ["reload", "reloaded", () => ["the content pack"]],
  "POST /tokens": ["make", "made", ({ body }) =>
    [body.name ? `the ${body.role} token` : "a token", quoted(body.name)]],
  "DELETE /tokens/{token}": ["revoke", "revoked", ({ path }) => [`token ${path[1]}`]],
  "GET /tokens": ["list", "listed", () => ["the tokens"]],
  "GET /world/data": ["read", "read", () => ["the world's data"]],
  "GET /webhook": ["read", "read", () => ["the webhook's state"]],
  "GET /log": ["read", "read", () => ["the admin log"]],
};

/** @param {Api.AdminLogEntry} entry Its tooltip has the request as it was logged. */
export function sentence({ admin, route, path, player_id, player_name, body, outcome }) {
  const request = `${route.split(" ")[0]} ${path}`;
  const [verb, past, rest] =
    SENTENCES[route.replace("/admin/v1", "")] ?? ["send", "sent", () => [request]];
  const who = player_id && player_name
    ? userLink(player_name, "players", player_id)
    : `player ${player_id ?? "unknown"}`;
  return element("span", { title: `${request} ${body ?? ""}`.trim() },
    element("bdi", {}, admin.name), outcome === "ok" ? ` ${past} ` : ` tried to ${verb} `,
    ...rest({ who, body: JSON.parse(body ?? "{}"), path: path.split("/").slice(3) }));
}
