/* Samples the cluster's processes whichever page is open, so that the charts have a past. */

import { read } from "./api.js";
import { poll } from "./poll.js";

export const SAMPLE_INTERVAL_MS = 2000;
const HISTORY_MS = 300_000;

/** @type {{atMs: number, nodes: Api.NodeStatus[], down: Api.DownProcess[]}[]} Oldest first. */
export const samples = [];

/** Sends "sample" after each attempt. `isCurrent` says whether that got one. */
export const vitals = Object.assign(new EventTarget(), { isCurrent: false });

/** @param {AbortSignal} signal */
export const watchVitals = (signal) =>
  poll(signal, SAMPLE_INTERVAL_MS, async () => {
    try {
      const { nodes, down } = await read("nodes");
      const atMs = Date.now();
      samples.push({ atMs, nodes, down });
      while (samples[0].atMs < atMs - HISTORY_MS) samples.shift();
      vitals.isCurrent = true;
    } catch (error) {
      vitals.isCurrent = false;
      throw error;
    } finally {
      vitals.dispatchEvent(new Event("sample"));
    }
  });
