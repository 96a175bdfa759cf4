/**
 * Everything that this page asks of its own server. It never fetches another address.
 * @import { Refusal } from "../core/api.js"
 * @import { Answer } from "./findings.js"
 */

const PATIENCE_MS = 20_000;
const MOST_PASTED = 2000;

/** Why a link led to no record. */
export class Trouble extends Error {
  /** @param {Refusal} [refusal] None if the server didn't answer. */
  constructor(refusal) {
    super(refusal?.reason);
    this.refusal = refusal;
  }
}

/**
 * The record that a pasted text leads to. The server finds the link in it, as it does for the chat.
 * @param {string} pasted
 */
export async function fetchRecord(pasted) {
  try {
    const body = JSON.stringify({ text: [...pasted].slice(0, MOST_PASTED).join("") });
    const answer = await request("/api/link", { method: "POST", body });
    if (!answer.ok) throw new Trouble(await answer.json());
    const link = encodeURIComponent((await answer.json()).link);
    const response = await request(`/r/${link}.jsonl`);
    if (!response.ok) throw new Trouble(await response.json());
    return { link, file: new Uint8Array(await response.arrayBuffer()) };
  } catch (error) {
    throw error instanceof Trouble ? error : new Trouble();
  }
}

/**
 * Sends the very bytes that the device checks, so that both speak of one record.
 * @param {Uint8Array<ArrayBuffer>} file
 * @returns {Promise<Answer>}
 */
export async function checkOnServer(file) {
  try {
    const response = await request("/api/verify", { method: "POST", body: file });
    const { checks, conclusion, players, reason } = await response.json();
    if (response.ok && Array.isArray(checks))
      return { checks: checks.filter(({ name }) => name !== "signer"), conclusion, players };
    return reason.startsWith("unreadable_") ? { unreadable: reason } : {};
  } catch {
    return {};
  }
}

/** @returns {Promise<string[] | null>} */
export async function publishedKeys() {
  try {
    const { keys } = await (await request("/keys.json")).json();
    return keys.map((/** @type {{ key: string }} */ { key }) => key);
  } catch {
    return null;
  }
}

/** @type {(path: string, options?: RequestInit) => Promise<Response>} */
const request = (path, options) =>
  fetch(path, { ...options, mode: "same-origin", signal: AbortSignal.timeout?.(PATIENCE_MS) });
