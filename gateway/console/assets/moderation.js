/* Chat's moderation: mutes, blocks, a player's messages, and the page of reports. */

import { actionButton } from "./action.js";
import { change, path, read } from "./api.js";
import { element, fill } from "./dom.js";
import { penaltyFacts, penaltyFields, penaltyFrom } from "./player_actions.js";
import { poll } from "./poll.js";
import { may } from "./session.js";
import { PagedTable } from "./table.js";
import { badge, button, card, facts, heading, link, moment, row, userLink } from "./widgets.js";

/** @typedef {import("./action.js").Action} Action */

const REFRESH_MS = 5000;

/** @type {(playerId: string, name: string) => Action} */
const mute = (playerId, name) => ({
  label: "Mute",
  subject: name,
  role: "moderator",
  dangerous: true,
  note: "The account cannot chat in any world, and is told the reason.",
  fields: penaltyFields,
  run: (values) => change("POST", path`players/${playerId}/mute`, penaltyFrom(values)),
});

/** @type {(playerId: string, name: string) => Action} */
const unmute = (playerId, name) => ({
  label: "Unmute",
  subject: name,
  role: "moderator",
  run: () => change("DELETE", path`players/${playerId}/mute`),
});

/** @type {(message: Api.ChatMessage) => Action} */
const deleteMessage = ({ id = "" }) => ({
  label: "Delete",
  subject: `message ${id}`,
  role: "moderator",
  dangerous: true,
  note: "It leaves the stored history, with its reports. Those who saw it may still have it.",
  run: () => change("DELETE", path`messages/${id}`),
});

/** @type {(message: Api.ChatMessage) => Action} */
const dismiss = ({ id = "" }) => ({
  label: "Dismiss",
  subject: `message ${id}`,
  role: "moderator",
  note: "Its reports are dropped, and the message expires as usual.",
  run: () => change("DELETE", path`reports/${id}`),
});

/** @param {Api.ChatMessage} message */
function audience({ channel, to }) {
  if (!to) return channel;
  const kind = channel === "group" ? "group" : "player";
  return link(`${kind} ${to}`, `${kind}s`, to);
}

/** @param {Api.MessageReport} report */
const reportLine = ({ player_id, reason }) => element("p", {},
  link(`Player ${player_id}`, "players", player_id), reason && ": ", element("bdi", {}, reason));

/** @param {Api.AccountView} who Each read of them is logged, so they wait to be asked for. */
function messagesCard(who) {
  /** @type {PagedTable<Api.ChatMessage>} */
  const table = new PagedTable(path`players/${who.player_id}/messages`, "messages",
    "None is stored.", {
      "Time": (message) => moment(message.at_ms),
      "To": audience,
      "Text": (message) => element("bdi", {}, message.text),
      "": (message) => row(actionButton(deleteMessage(message), () => table.refresh())),
    });
  table.note.textContent = "Reading them is logged.";
  return card("Messages", [button("Read messages", () => table.load())], table.element);
}

/** @param {(HTMLElement | string)[]} parts */
const lines = (parts) =>
  parts.length > 0 && element("div", {}, ...parts.map((part) => element("div", {}, part)));

/** @type {(who: Api.AccountView, signal: AbortSignal) => (HTMLElement | false)[]} */
export function chatCards(who, signal) {
  const [standing, buttons] = [element("div"), row()];
  const id = who.player_id;
  async function refresh() {
    /** @type {[Api.PlayerMute, Api.GroupStanding, Api.PlayerNames]} */
    const [{ mute: inForce }, group, { players: blocked }] = await Promise.all([
      read(path`players/${id}/mute`), read(path`players/${id}/group`),
      read(path`players/${id}/blocks`)]);
    fill(standing, facts({
      "Group": group.id ? userLink(group.name ?? "", "groups", group.id) : "None",
      "Invited to": lines(group.invitations.map((to) => userLink(to.name, "groups", to.group))),
      "Has blocked": lines(blocked.map(({ name, player_id }) =>
        name ? userLink(name, "players", player_id) : `Player ${player_id}, who is gone`)),
      "Chat": inForce ? badge("muted", "bad") : badge("allowed"),
      ...inForce && penaltyFacts(inForce),
    }));
    fill(buttons, actionButton((inForce ? unmute : mute)(id, who.name), refresh));
  }
  return [card("Chat", [buttons], poll(signal, REFRESH_MS, refresh), standing),
    may("moderator") && messagesCard(who)];
}

/** @type {import("./main.js").ShowPage} */
export function showReports(main, signal) {
  /** @param {Action} action */
  const offer = (action) => actionButton(action, () => table.refresh());
  /** @type {PagedTable<Api.ReportedMessage>} */
  const table = new PagedTable("reports", "reported", "No message is reported.", {
    "Sent": ({ message }) => element("span", { title: message.id }, moment(message.at_ms)),
    "From": ({ message }) => userLink(message.name, "players", message.from),
    "To": ({ message, world }) =>
      element("span", {}, audience(message), " in ", link(world, "worlds", world)),
    "Text": ({ message }) => element("bdi", {}, message.text),
    "Reported by": ({ reports }) => element("div", {}, ...reports.map(reportLine)),
    "": ({ message }) => row(offer(dismiss(message)), offer(deleteMessage(message)),
      offer(mute(message.from, message.name))),
  });
  main.append(heading("Reports"), card("Reported messages", [], table.element));
  poll(signal, REFRESH_MS, () => table.refresh());
}
