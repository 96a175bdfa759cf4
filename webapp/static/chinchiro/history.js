/**
 * Chinchiro on the history page.
 * @import { HistoryModule } from "../core/games.js"
 */

import { art } from "../core/dom.js";
import { signed } from "../core/texts.js";
import { rate } from "../history/words.js";

export const emblem = () => art("dice", "die-1");

/** @type {HistoryModule["figures"]} */
export const figures = ({ hands, won = 0, lost = 0, net = 0 }) => [
  ["history.rate.won", rate(won, hands)],
  ["history.rate.lost", rate(lost, hands)],
  ["history.average", signed(Math.round((10 * net) / hands) / 10 || 0)],
];
