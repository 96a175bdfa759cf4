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

export const picturesMatches = true;

/** @type {HistoryModule["part"]} */
export const part = ({ outcome }) =>
  (outcome === "self_draw" && t("history.self_drawn")) ||
  (outcome === "dealt_in" && t("history.outcome.dealt_in"));

/** @type {HistoryModule["tallies"]} */
export const tallies = ({ won = 0, self_draws = 0, dealt_in = 0, chickens = 0, kongs = 0 }) => [
  ["zhuoji.tally.wins", won],
  ["zhuoji.tally.self_draws", self_draws],
  ["zhuoji.tally.deal_ins", dealt_in],
  ["zhuoji.tally.chickens", chickens],
  ["zhuoji.tally.beans", kongs],
];

/** @type {HistoryModule["against"]} */
export const against = ({ yours, theirs }) =>
  t("history.opponents.deal_ins", { given: yours.dealt_in ?? 0, taken: theirs.dealt_in ?? 0 });

/** @type {HistoryModule["figures"]} */
export const figures = ({
  hands,
  won = 0,
  dealt_in = 0,
  ready = 0,
  self_draws = 0,
  chickens = 0,
  kongs = 0,
}) => [
  ["history.rate.won", rate(won, hands)],
  ["history.rate.dealt_in", rate(dealt_in, hands)],
  ["history.rate.ready", rate(ready, hands)],
  ["history.self_draws", number(self_draws)],
  ["history.chickens", number(chickens)],
  ["history.kongs", number(kongs)],
];
