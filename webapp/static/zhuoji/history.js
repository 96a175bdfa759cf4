/**
 * Mahjong on the history page.
 * @import { HistoryModule } from "../core/games.js"
 */

import { art } from "../core/dom.js";
import { number, t } from "../core/texts.js";
import { rate } from "../history/words.js";

export const emblem = () => art("tiles", "1s", "plated");

export const results = ["dealt_in"];

/** @type {HistoryModule["remark"]} */
export const remark = ({ outcome }) => outcome === "self_draw" && t("history.self_drawn");

/** @type {HistoryModule["figures"]} */
export const figures = ({ hands, won, dealt_in, ready, self_draws, chickens, kongs }) => [
  ["history.rate.won", rate(won, hands)],
  ["history.rate.dealt_in", rate(dealt_in, hands)],
  ["history.rate.ready", rate(ready, hands)],
  ["history.self_draws", number(self_draws)],
  ["history.chickens", number(chickens)],
  ["history.kongs", number(kongs)],
];
