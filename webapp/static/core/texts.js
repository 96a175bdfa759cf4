/**
 * Players' texts, from the catalogs that the web shares with the bot.
 * @import { Refusal } from "./api.js"
 * @import { Language, Player } from "./types.js"
 */

import { isolated, nameAmong } from "./names.js";
import { recall } from "./preferences.js";

/** @typedef {Record<string, string | number | null | undefined>} Values */

/** @type {Record<Language, string>} */
export const LANGUAGES = { en: "English", zh: "简体中文", ja: "日本語" };

/** @type {Record<string, string>} */
let catalog = {};
/** @type {Language} */
let current = "en";

export const language = () => current;

/**
 * The language last chosen on this device (the preference `language`), or else Telegram's or the browser's.
 * @param {string} [ofTelegram]
 */
export function preferredLanguage(ofTelegram = "") {
  const wanted = [recall("language", ""), ofTelegram, ...navigator.languages].map(
    (tag) => tag.toLowerCase().split("-")[0],
  );
  return /** @type {Language} */ (wanted.find((code) => code in LANGUAGES) ?? "en");
}

/** @type {(code: Language) => Promise<Record<string, string>>} Fetches a language without changing to it. */
export const fetchTexts = (code) => oyako.load(`texts/${code}.json`);

/** @param {Language} code */
export async function loadTexts(code) {
  catalog = await fetchTexts(code);
  current = code;
  document.documentElement.lang = code === "zh" ? "zh-Hans" : code;
}

/**
 * Numbers get thousands separators, and `<key>.one` is preferred when `count` is 1.
 * @param {string} key
 * @param {Values} [values]
 */
export function t(key, values = {}) {
  const template = (values.count === 1 && catalog[`${key}.one`]) || catalog[key];
  if (template === undefined) console.error(`no text for ${key}`);
  return (template ?? key).replace(/\{(\w+)\}/g, (_, name) => {
    const value = values[name];
    return typeof value === "number" ? number(value) : isolated(value ?? "");
  });
}

/** @param {string} key */
export const hasText = (key) => key in catalog;

/** @param {number} value */
export const number = (value) => value.toLocaleString("en").replace("-", "−");

/** @param {number} value */
export const signed = (value) => (value > 0 ? "+" : value < 0 ? "" : "±") + number(value);

/**
 * The class of styles/base.css that colours a result.
 * @param {number} value
 */
export const tone = (value) => (value > 0 ? "gain" : value < 0 ? "loss" : "even");

/** @param {Refusal} refusal */
export function refusalText({ reason, details }) {
  return hasText(`refusal.${reason}`) ? t(`refusal.${reason}`, details) : t("web.failed");
}

/**
 * @param {Player[]} players
 * @param {number} seat
 */
export function playerName(players, seat) {
  const player = players[seat];
  return (
    nameAmong(players, seat) ?? t(player?.computer ? "seat.computer" : "seat.unnamed", { number: seat + 1 })
  );
}
