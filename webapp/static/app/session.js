/**
 * Trading Telegram's launch data for a token, which the tab keeps so that a reload needs no new launch.
 * @import { Table } from "../core/types.js"
 * @import { SignedIn } from "./types.js"
 */

import { request } from "../core/api.js";
import { parsed } from "../core/bridge.js";
import { syncClock } from "../core/countdown.js";
import { recall, remember } from "../core/preferences.js";
import { fetchTexts, preferredLanguage } from "../core/texts.js";

/** @typedef {SignedIn & { launch: string }} Session */

/** @type {Table | null} */
let firstTable = null;

/**
 * Null outside Telegram. Throws `Refused` for launch data that is forged or stale.
 * @param {string} launch
 * @param {string} [table] One that is about to open: see `takeFirstTable`.
 * @returns {Promise<Session | null>}
 */
export async function signIn(launch, table) {
  const earlier = recall("session", /** @type {Session | null} */ (null), "sessionStorage");
  if (!launch) return earlier;
  if (earlier?.launch !== launch) keepSession(null);
  // Only the answer settles the language. A good guess saves a round trip, and a bad one is never used.
  const user = parsed(new URLSearchParams(launch).get("user") ?? "");
  fetchTexts(preferredLanguage(user?.language_code)).catch(() => {});
  try {
    const { table: first = null, ...signedIn } = await request("/api/session", { body: { launch, table } });
    const session = { ...signedIn, launch };
    firstTable = first;
    if (first) syncClock(first.now);
    keepSession(session);
    return session;
  } catch (error) {
    // A client repeats a launch however old it is by then, and its token may have outlasted it.
    if (earlier?.launch === launch) return earlier;
    throw error;
  }
}

/** @param {Session | null} session */
export const keepSession = (session) => remember("session", session, "sessionStorage");

/**
 * The table that came with the sign-in, once. It can be drawn while the socket's handshake is under way.
 * @param {string} id
 */
export function takeFirstTable(id) {
  const table = firstTable?.id === id ? firstTable : null;
  firstTable = null;
  return table;
}
