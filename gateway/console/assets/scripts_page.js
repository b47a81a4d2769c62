/* What the pack's scripts have done in one zone: their errors, and each handler's cost. */

import { path, read } from "./api.js";
import { readZoneNamesBeside } from "./cluster_actions.js";
import { element, fill } from "./dom.js";
import { poll } from "./poll.js";
import { Table } from "./table.js";
import { badge, card, code, facts, faint, figure, heading, moment, pageChoice } from "./widgets.js";

const REFRESH_MS = 2000;

/** @param {{file: string, line: number}} source */
const placeOf = ({ file, line }) => code(line > 0 ? `${file}:${line}` : file);

/** @type {import("./table.js").Columns<Api.HandlerView>} */
const HANDLER_COLUMNS = {
  "Handler": ({ name }) => name,
  "Place": placeOf,
  "Calls": ({ calls }) => figure(calls),
  "Errors": ({ errors }) => (errors > 0 ? badge(figure(errors), "bad") : "0"),
  "Total (ms)": ({ seconds }) => figure(seconds * 1e3),
  "Mean (µs)": ({ seconds, calls }) => calls > 0 && figure(seconds * 1e6 / calls),
};

/** @type {import("./table.js").Columns<Api.ScriptErrorView>} */
const ERROR_COLUMNS = {
  "Place": placeOf,
  "Handler": ({ handler }) => handler,
  "Error": ({ message, traceback }) => element("div", {},
    element("p", { className: "error" }, message),
    traceback && element("code", { className: "json" }, traceback)),
  "Count": ({ count }) => figure(count),
  "Latest": ({ at_ms }) => moment(at_ms),
};

/** @param {Api.ScriptReport} report */
const stateFacts = (report) => facts({
  "Memory": `${figure(report.memory_bytes / 1000)} kB`,
  "Timers": figure(report.timers),
  "Handlers queued for a later tick": figure(report.queued),
  "Calls waiting for a service": figure(report.waiting),
});

/** @type {(zone: string) => Promise<Api.ScriptReport>} It wakes the zone. */
export const readScripts = (zone) => read(path`zones/${zone}/scripts`);

/** @type {import("./main.js").ShowPage} */
export async function showScripts(main, signal, subject) {
  const names = await readZoneNamesBeside(subject);
  const zone = subject || names[0];
  const errors = new Table("No script has failed.", ERROR_COLUMNS);
  const handlers = new Table("The pack's scripts have no handlers.", HANDLER_COLUMNS);
  const state = element("div");
  const trouble = poll(signal, REFRESH_MS, async () => {
    const report = await readScripts(zone);
    errors.show(report.errors);
    handlers.show(report.handlers);
    fill(state, stateFacts(report));
  });
  main.append(heading("Scripts", pageChoice("zone", "scripts", names, zone)), trouble,
    faint("Since this zone last loaded its scripts."), card("Latest errors", [], errors.element),
    card("Handlers", [], handlers.element), card("Lua state", [], state));
}
