/**
 * Trading Telegram's launch data for a token, which the tab keeps so that a reload needs no new launch.
 * @import { Language } from "../core/types.js"
 */

import { request } from "../core/api.js";
import { recall, remember } from "../core/preferences.js";

/** @typedef {{ token: string, name: string, language: Language, bot: string, launched: string | null }} Session */

/**
 * Null outside Telegram. Throws `Refused` for launch data that is forged or stale.
 * @param {string} launch
 * @returns {Promise<Session | null>}
 */
export async function signIn(launch) {
  const earlier = recall("session", /** @type {Session | null} */ (null), "sessionStorage");
  // Telegram's own reload repeats the first launch, however old it is by then.
  const launched = new URLSearchParams(launch).get("hash");
  if (!launch || (launched && earlier?.launched === launched)) return earlier;
  keepSession(null);
  const session = { ...(await request("/api/session", { body: { launch } })), launched };
  keepSession(session);
  return session;
}

/** @param {Session | null} session */
export const keepSession = (session) => remember("session", session, "sessionStorage");
