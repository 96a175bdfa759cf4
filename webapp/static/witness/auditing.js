/**
 * Checks every hand of a person's history in one room, newest first. It uses no DOM.
 * @import { HandsPage, Played } from "../history/types.js"
 * @import { Parts } from "../verify/findings.js"
 * @import { Call } from "./checking.js"
 * @import { Notebook } from "./notebook.js"
 */

import { Refused } from "../core/api.js";
import { checkBytes, checkKept } from "../verify/device.js";
import { followLog, hasOurProof } from "../verify/public-log.js";
import { read } from "../verify/reading.js";
import { listedKeys, recordAt } from "../verify/server.js";

/** @typedef {{ played: Played, status: "passed" | "unable" | "failed", witnessed: boolean }} Audited */

const PAUSE_MS = 2000;

/**
 * Throws if the server stops answering.
 * @param {Notebook} notebook
 * @param {Call} call
 * @param {string} room
 * @returns {AsyncGenerator<Audited[]>} A page at a time.
 */
export async function* audit(notebook, call, room) {
  const keys = await listedKeys();
  /** Most records come with the same checkpoint. @type {Map<string, ReturnType<typeof followLog>>} */
  const followed = new Map();

  /** @type {(parts: Parts) => Promise<string>} Whether the log that this device follows holds the seal. */
  async function inLog(parts) {
    const { proof, seal } = parts;
    const key = keys.find(({ key }) => key === seal.key);
    if (!key) return "failed";
    if (!proof || !hasOurProof(parts, keys)) return "unable";
    if (proof.index >= (key.revoked ?? Infinity)) return "unable";
    const log = followed.get(proof.checkpoint) ?? followLog(parts);
    followed.set(proof.checkpoint, log);
    return (await log).status === "passed" ? "passed" : "unable";
  }

  /** @type {(played: Played) => Promise<Audited>} */
  async function check(played) {
    const file = played.link ? await recordAt(played.link) : null;
    const parts = file && read(file);
    if (parts?.events[0].hand !== played.hand) return { played, status: "failed", witnessed: false };
    const kept = notebook.kept(played.hand);
    const checks = [...(await checkBytes(parts)), ...checkKept(parts, kept)];
    const statuses = [...checks.map(({ status }) => status), await inLog(parts)];
    const status = statuses.includes("failed") ? "failed" : statuses.includes("unable") ? "unable" : "passed";
    return { played, status, witnessed: kept?.head !== undefined };
  }
  /** @type {string | null} */
  let cursor = "";
  while (cursor !== null) {
    /** @type {HandsPage} */
    const page = await patiently(() => call(`/api/history?room=${room}&cursor=${cursor}`));
    yield await Promise.all(page.hands.map(check));
    cursor = page.next;
  }
}

/** @type {(ask: () => Promise<any>) => Promise<any>} Waits out the server's limit on requests. */
async function patiently(ask) {
  for (;;) {
    try {
      return await ask();
    } catch (error) {
      if (!(error instanceof Refused && error.refusal.reason === "too_fast")) throw error;
      await new Promise((resume) => setTimeout(resume, PAUSE_MS));
    }
  }
}
