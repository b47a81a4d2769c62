/* What an admin can do to one world. */

import { choiceField, countField, textField } from "./action.js";
import { change, cumulativeChange, path, read } from "./api.js";
import { announcementField } from "./cluster_actions.js";

/** @typedef {import("./action.js").Action} Action */

const NAME_LIMIT = 48;

/** The settings that are numbers. */
export const SETTING_LABELS = {
  max_players: "Most players at once",
  xp_rate: "XP rate",
  drop_rate: "Drop rate",
  capture_rate: "Capture rate",
  damage_dealt_rate: "Damage dealt rate",
  damage_taken_rate: "Damage taken rate",
  day_s: "Seconds in a day",
};

/** @type {(value?: string) => HTMLElement} */
const nameField = (value = "") => textField("Name", "name", { maxLength: NAME_LIMIT, value });

/** @type {Action} */
export const createWorld = {
  label: "New open world",
  role: "admin",
  note: "Anyone may join it, with no invite.",
  fields: () => [nameField()],
  run: ({ name }) => cumulativeChange("POST", "worlds", { name }),
};

/** @type {(world: Api.WorldView) => Action} */
export const renameWorld = ({ id, name: old }) => ({
  label: "Rename",
  role: "moderator",
  fields: () => [nameField(old)],
  run: ({ name }) => change("POST", path`worlds/${id}/rename`, { name }),
});

/** @type {(world: Api.WorldView) => Action} Sends only what was edited. */
export function changeSettings({ id }) {
  /** @type {Record<string, string>} */
  let shown = {};
  return {
    label: "Change settings",
    role: "admin",
    note: "They apply at once. One that is left empty goes back to the pack's.",
    async fields() {
      const { settings } = await read(path`worlds/${id}`);
      shown = Object.fromEntries(Object.entries(settings).map(([key, value]) => [key, `${value}`]));
      const choices = [["false", "As each map says"], ["true", "On every map"]];
      return [
        ...Object.entries(SETTING_LABELS).map(([key, label]) =>
          countField(label, key, { min: "0", step: "any", value: shown[key], required: false })),
        choiceField("PvP", "pvp", settings.pvp ? choices.reverse() : choices),
      ];
    },
    run(values) {
      const settings = Object.fromEntries(Object.entries(values)
        .filter(([key, text]) => text !== shown[key])
        .map(([key, text]) => [key, key === "pvp" ? text === "true" : text ? Number(text) : null]));
      return change("POST", path`worlds/${id}/settings`, { settings });
    },
  };
}

/** @type {(world: Api.WorldView) => Action} */
export const setClock = ({ id }) => ({
  label: "Set the hour",
  role: "admin",
  note: "The clock runs on from there, in every zone of this world.",
  fields: () => [textField("Hour, from 0 at midnight", "hour",
    { type: "number", min: "0", max: "24", step: "any" })],
  run: ({ hour }) => change("POST", path`clock?world=${id}`, { hour: Number(hour) }),
});

/** @type {(world: Api.WorldView) => Action} */
export const announceTo = ({ id }) => ({
  label: "Announce",
  role: "moderator",
  note: "To everyone who is playing in this world.",
  fields: () => [announcementField()],
  run: ({ text }) => cumulativeChange("POST", "announcements", { text, world: id }),
});

/** @type {(world: Api.WorldView, member: Api.WorldMember) => Action} */
export const transferWorld = ({ id }, { player_id, name }) => ({
  label: "Make owner",
  subject: name,
  role: "admin",
  note: "The present owner stays as a member.",
  run: () => change("POST", path`worlds/${id}/transfer`, { player_id }),
});

/** @type {(world: Api.WorldView) => Action} */
export const deleteWorld = ({ id }) => ({
  label: "Delete world",
  role: "admin",
  dangerous: true,
  note: "It closes now, and is destroyed in 7 days. Until then an admin can restore it.",
  run: () => change("DELETE", path`worlds/${id}`),
});

/** @type {(world: Api.WorldView) => Action} */
export const restoreWorld = ({ id }) => ({
  label: "Restore",
  role: "admin",
  run: () => change("POST", path`worlds/${id}/restore`),
});
