/**
 * What a hand is ready on: each tile, how many are left, and what the engine says that it pays.
 * @import { Wait } from "../types.js"
 */

import { h } from "../../core/dom.js";
import { t } from "../../core/texts.js";
import { tile } from "../tiles.js";

/**
 * @param {Wait[]} waits
 * @param {boolean} passedWin
 */
export function showWaits(waits, passedWin) {
  const hands = [...new Set(waits.map(({ hand }) => hand))];
  return h(
    "div",
    { class: "mj-waits", role: "group", "aria-label": t("zhuoji.term.ready") },
    hands.map((name) => {
      const alike = waits.filter(({ hand }) => hand === name);
      return h("div", {}, alike.map(wait), worth(alike[0], passedWin));
    }),
  );
}

/** @param {Wait} wait */
const wait = ({ tile: kind, unseen }) =>
  h(
    "span",
    { class: unseen ? "mj-wait" : "mj-wait dead" },
    tile(kind),
    h("b", { "aria-label": t("mahjong.unseen", { count: unseen }) }, t("table.left", { count: unseen })),
  );

/** @type {(wait: Wait, passedWin: boolean) => HTMLElement} */
function worth({ hand, self_draw, discard, varies, needs_pass }, passedWin) {
  const more = varies ? "+" : "";
  const barred = needs_pass ? "table.discard_needs_pass" : passedWin && "table.discard_passed";
  return h(
    "span",
    { class: "mj-worth" },
    h("b", {}, t(`zhuoji.hand.${hand}`)),
    h("span", {}, t("table.self_draw_pays", { points: `${self_draw}${more}` })),
    h(
      "span",
      { class: barred && "barred" },
      t(barred || "table.discard_pays", { points: `${discard}${more}` }),
    ),
  );
}
