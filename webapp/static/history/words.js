/** @import { Played } from "./types.js" */

import { hasText, language, t } from "../core/texts.js";

/** @param {number} at */
export function when(at) {
  const year = new Date(at).getFullYear() === new Date().getFullYear() ? undefined : "numeric";
  return new Date(at).toLocaleString(language(), {
    year,
    month: "short",
    day: "numeric",
    hour: "2-digit",
    minute: "2-digit",
    hourCycle: "h23",
  });
}

/** @type {(count: number, hands: number) => string} */
export const rate = (count, hands) => `${Math.round((1000 * count) / hands) / 10}%`;

/** @param {string} game Its short name, if it has one. */
export const gameName = (game) =>
  t(hasText(`history.game.${game}`) ? `history.game.${game}` : `game.${game}`);

/** @param {Played} played */
export const headline = ({ game, name, outcome }) =>
  name ? t(`${game}.hand.${name}`) : t(`history.outcome.${outcome}`);
