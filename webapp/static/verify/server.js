/**
 * Everything that this page asks of its own server. It never fetches another address.
 * @import { Answer } from "./types.js"
 */

const PATIENCE_MS = 20_000;
const ID = /^[0-9a-z_-]{1,64}$/;
const REPLAY_PATH = /\/r\/([^/.]+)(?:\.(?:jsonl|json|png|zip))?[/.,)]*$/;
const TELEGRAM_HOSTS = ["t.me", "telegram.me"];

/** Its message is the key of the text that explains it. */
export class Trouble extends Error {}

/**
 * The id in a replay link of this server, in a Telegram link to a replay, or on its own.
 * @param {string} pasted
 */
export function linkId(pasted) {
  const words = pasted
    .normalize("NFKC")
    .toLowerCase()
    .trim()
    .split(/[\s<>]+/);
  if (words.length === 1 && ID.test(words[0])) return words[0];
  const url = address(words.find((word) => word.includes("/")) ?? "");
  const start = url?.searchParams.get("startapp") ?? url?.searchParams.get("tgwebappstartparam") ?? "";
  const id =
    url?.pathname.match(REPLAY_PATH)?.[1] ?? url?.searchParams.get("link") ?? start.match(/^r(.+)/)?.[1];
  if (!url || !id || !ID.test(id)) throw new Trouble("verify.page.not_a_link");
  // The same id on another server could be quite another hand.
  if (![location.host, ...TELEGRAM_HOSTS].includes(url.host)) throw new Trouble("verify.page.other_server");
  return id;
}

/** @param {string} id */
export async function fetchRecord(id) {
  try {
    const response = await request(`/r/${id}.jsonl`);
    if (response.ok) return new Uint8Array(await response.arrayBuffer());
    throw new Trouble(response.status === 404 ? "verify.page.unknown_link" : "verify.page.offline");
  } catch (error) {
    throw error instanceof Trouble ? error : new Trouble("verify.page.offline");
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
    const { checks, reason } = await response.json();
    if (response.ok && Array.isArray(checks))
      return { checks: checks.filter(({ name }) => name !== "signer") };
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

/** @param {string} word */
function address(word) {
  try {
    return new URL(/^(https?:\/)?\//.test(word) ? word : `https://${word}`, location.origin);
  } catch {
    return null;
  }
}
