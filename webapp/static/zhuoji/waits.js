/**
 * What a hand is ready on.
 * @import { Wait } from "./types.js"
 */

import { h } from "../core/dom.js";
import { t } from "../core/texts.js";
import { captioned, tile } from "./tiles.js";

/** How many waits have room for their hands' names. */
const MOST_NAMED = 2;

/**
 * For a lifted tile: one low row, which hides no discard.
 * @param {Wait[]} waits
 * @param {boolean} isExplained Whether `howToWin` is in sight, to say what the asterisks mean.
 */
export function waitsInFull(waits, isExplained) {
  const entries = waits.map(({ tile: kind, unseen, hand, points, needs_pass }) =>
    h(
      "span",
      { class: "mj-wait" },
      tile(kind),
      h(
        "span",
        {},
        h("b", {}, waits.length > MOST_NAMED ? `×${unseen}` : t("mahjong.unseen", { count: unseen })),
        h(
          "small",
          {},
          waits.length <= MOST_NAMED && `${t(`zhuoji.hand.${hand}`)} `,
          points,
          needs_pass && "*",
        ),
      ),
    ),
  );
  const needsKey = !isExplained && waits.some((wait) => wait.needs_pass);
  return needsKey ? [...entries, h("small", {}, `*${t("mahjong.no_pass")}`)] : entries;
}

/** @param {Wait[]} waits */
export const howToWin = (waits) =>
  waits.some((wait) => wait.needs_pass) ? `* ${t("mahjong.needs_pass")}` : t("mahjong.wins_any_way");

/**
 * In one line, while the others play.
 * @param {Wait[]} waits
 * @param {boolean} passedWin
 */
export function waitsInBrief(waits, passedWin) {
  const needsPass = waits.some((wait) => wait.needs_pass);
  const caveat = passedWin ? t("zhuoji.term.passed_win") : needsPass && t("mahjong.no_pass");
  return h(
    "div",
    { class: "mj-brief" },
    h("span", {}, h("b", {}, t("zhuoji.term.ready")), h("small", {}, caveat)),
    waits.map((wait) => captioned(wait.tile, `×${wait.unseen}`)),
  );
}
