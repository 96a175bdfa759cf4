/** @import { Played } from "./types.js" */

import { language, t } from "../core/texts.js";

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

/** @param {Played} played */
export const headline = ({ game, name, outcome }) =>
  name ? t(`${game}.hand.${name}`) : t(`history.outcome.${outcome}`);
