/* Requests to the admin API. Addresses are relative, so a proxy may serve it under any path. */

import { forgetKey, keyFor } from "./idempotency.js";
import { connectionBanner, toast } from "./notices.js";
import { endSession, session } from "./session.js";

const UNAUTHORISED = 401;
const FIRST_SERVER_ERROR = 500;
const STATUSES_BEFORE_ACTING = [408, 429]; // which say nothing of an earlier attempt

/* How long the gateway may be silent. Each is more than it waits for a service. */
const HEALTH_TIMEOUT_MS = 4000;
const TIMEOUT_MS = 8000;
const CHANGE_TIMEOUT_MS = 70_000;
export const LONG_TIMEOUT_MS = 310_000;

/** The request got no answer, so it may or may not have been applied. */
export class Unanswered extends Error {}

/** @type {(parts: TemplateStringsArray, ...values: string[]) => string} Escapes each value. */
export const path = (parts, ...values) => String.raw(parts, ...values.map(encodeURIComponent));

/**
 * @param {string} url
 * @param {RequestInit} request
 * @param {number} timeoutMs Counted afresh whenever more of the answer comes.
 * @returns {Promise<[Response, string]>}
 */
async function fetchText(url, request, timeoutMs) {
  const limit = new AbortController();
  let timer = 0;
  function noteProgress() {
    clearTimeout(timer);
    timer = setTimeout(() => limit.abort(), timeoutMs);
  }
  noteProgress();
  try {
    const response = await fetch(url, { ...request, cache: "no-store", signal: limit.signal });
    const text = await new Response(response.body?.pipeThrough(new TransformStream({
      transform(chunk, output) {
        noteProgress();
        output.enqueue(chunk);
      },
    }))).text();
    connectionBanner.say("");
    return [response, text];
  } catch {
    connectionBanner.say("No connection to the gateway. What is shown may be out of date.");
    throw new Unanswered("The gateway did not answer.");
  } finally {
    clearTimeout(timer);
  }
}

/** @param {Api.PackFault} fault */
export const describeFault = ({ process, file, line, place, cause }) =>
  [process, file, line, place, cause].filter(Boolean).join(": ");

/** @type {(response: Response, text: string) => string} */
function describeRefusal(response, text) {
  if (!response.headers.get("Content-Type")?.includes("json"))
    return `The answer was HTTP ${response.status}.`;
  /** @type {Api.Problem} */
  const { detail, title, code, problems = [], warnings = [] } = JSON.parse(text);
  return [
    `${detail ?? title} (${code})`,
    ...problems.map(describeFault),
    ...warnings.map((warning) => `Warning: ${describeFault(warning)}`),
  ].join("\n");
}

/** @type {(response: Response, text: string) => string} */
function accept(response, text) {
  if (response.ok) return text;
  if (response.status === UNAUTHORISED && session.admin)
    endSession("That token is no longer valid.");
  throw new Error(describeRefusal(response, text));
}

const authorisation = () => ({ Authorization: `Bearer ${session.token}` });

/** @param {string} route */
export async function readText(route, timeoutMs = TIMEOUT_MS) {
  return accept(...await fetchText(`admin/v1/${route}`, { headers: authorisation() }, timeoutMs));
}

/** @type {(route: string, timeoutMs?: number) => Promise<any>} */
export const read = async (route, timeoutMs) => JSON.parse(await readText(route, timeoutMs));

/** What keeps a player from joining, or "" if nothing does. */
export async function readUnreadiness() {
  const [response, text] = await fetchText("readyz", {}, HEALTH_TIMEOUT_MS);
  return response.ok ? "" : describeRefusal(response, text);
}

/** @param {import("./idempotency.js").Change} order */
async function send(order) {
  const { key, earlierAtMs } = keyFor(order);
  const body = order.fields && JSON.stringify(order.fields);
  const headers = new Headers({ ...authorisation(), "Idempotency-Key": key });
  if (body) headers.set("Content-Type", "application/json");
  const request = { method: order.method, headers, body };
  const [response, text] = await fetchText(`admin/v1/${order.route}`, request, CHANGE_TIMEOUT_MS)
    .catch(() => {
      throw new Unanswered("The gateway did not answer, so this may or may not have been done. " +
        "It is safe to send it again from this tab.");
    });
  if (response.status < FIRST_SERVER_ERROR && !STATUSES_BEFORE_ACTING.includes(response.status))
    forgetKey(key);
  if (response.ok && earlierAtMs) {
    const time = new Date(earlierAtMs).toLocaleTimeString();
    toast(`This repeated the unanswered request of ${time}, so the two were applied once.`, "warn");
  }
  return JSON.parse(accept(response, text));
}

/**
 * @typedef {(method: "POST" | "DELETE", route: string, fields?: Record<string, unknown>)
 *   => Promise<any>} Sender
 */

/** @type {Sender} For a change that has the same effect however often it is made. */
export const change = (method, route, fields) => send({ method, route, fields, cumulative: false });

/** @type {Sender} For one that would be doubled, such as a gift. */
export const cumulativeChange = (method, route, fields) =>
  send({ method, route, fields, cumulative: true });
