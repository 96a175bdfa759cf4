/**
 * The centre of the table: the hand's number, the dealer's side, whose turn it is, the clock and the tiles left.
 * @import { Sitting } from "./cloth.js"
 * @import { Place, Regions } from "./regions.js"
 */

import { h } from "../../core/dom.js";
import { slot } from "../../core/slot.js";
import { t } from "../../core/texts.js";
import { tile } from "../tiles.js";
import { fitText, putAt } from "./boxes.js";

/** So few tiles left that the count is shown as a warning. */
const LAST_TILES = 8;

export function createHub() {
  const [above, below] = [h("div", { class: "mj-progress" }), h("div", { class: "mj-wall-count" })];
  const dial = h("div", { class: "mj-dial" }, h("span", { class: "mj-pointer" }));
  const words = h("div", {}, above, dial, below);
  const dealer = h("b", { class: "mj-dealer-side", "aria-hidden": true }, t("mahjong.mark.dealer"));
  const element = h("div", { class: "mj-hub" }, words, dealer);
  const [showAbove, showBelow] = [slot(above), slot(below)];

  /**
   * @param {Sitting} sitting
   * @param {(seat: number) => Place} sideOf
   * @returns {boolean} Whether its words may need more room than before.
   */
  function draw({ view, progress }, sideOf) {
    const { turn, dealer: dealing, wall, fixed_chickens, weekday_chickens, flip } = view;
    element.dataset.turn = turn === null || view.ending ? "" : sideOf(turn);
    element.dataset.dealer = dealing === null ? "" : sideOf(dealing);
    element.classList.toggle("flipped", flip !== null);
    showBelow(wall, () =>
      h(
        "span",
        { class: wall > LAST_TILES ? "mj-left" : "mj-left few" },
        t("mahjong.wall_left", { count: wall }),
      ),
    );
    const chickens = [...new Set([...fixed_chickens, ...weekday_chickens])];
    return showAbove([progress, chickens, view.rules.last_hand], () => [
      progress && h("small", {}, progress),
      view.rules.last_hand && h("b", { class: "mj-badge declared" }, t("table.doubled")),
      chickens.length > 1 &&
        h(
          "span",
          { class: "mj-chickens", role: "group", "aria-label": t("mahjong.chickens") },
          chickens.map((kind) => tile(kind)),
        ),
    ]);
  }

  /** @param {Regions} regions */
  function arrange({ hub }) {
    putAt(element, hub);
    element.classList.toggle("flat", hub.width > 1.5 * hub.height);
  }

  return { element, dial, draw, arrange, fit: () => fitText(words) };
}
