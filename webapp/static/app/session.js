/**
 * Trading Telegram's launch data for a token, which the tab keeps so that a reload needs no new launch.
 * @import { SignedIn } from "./types.js"
 */

import { request } from "../core/api.js";
import { recall, remember } from "../core/preferences.js";

/** @typedef {SignedIn & { launch: string }} Session */

/**
 * Null outside Telegram. Throws `Refused` for launch data that is forged or stale.
 * @param {string} launch
 * @returns {Promise<Session | null>}
 */
export async function signIn(launch) {
  const earlier = recall("session", /** @type {Session | null} */ (null), "sessionStorage");
  if (!launch) return earlier;
  if (earlier?.launch !== launch) keepSession(null);
  try {
    const session = { ...(await request("/api/session", { body: { launch } })), launch };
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
