/**
 * Mahjong in the viewer: see `BoardModule` in core/games.js.
 * @import { Board, Moment, Panel } from "../core/games.js"
 * @import { View } from "./types.js"
 */

import { h, loadStyles } from "../core/dom.js";
import { t } from "../core/texts.js";
import { createCloth } from "./cloth.js";
import { review } from "./review.js";
import { settlement } from "./settlement.js";
import { slot } from "./slot.js";
import { applyNumerals, concealed, hasNumerals, loadFaces, setNumerals, tile } from "./tiles.js";

export { caption, dwell, landmarks, opening } from "./story.js";

export const ready = Promise.all([
  loadStyles("/static/zhuoji/tiles.css"),
  loadStyles("/static/zhuoji/cloth.css"),
  loadStyles("/static/zhuoji/settlement.css"),
  loadStyles("/static/zhuoji/review.css"),
  loadFaces(),
]);
export const hidesHands = true;

/** @type {Panel[]} */
export const panels = [
  {
    title: "viewer.result",
    draw: ({ replay, seat }) => result(replay, seat),
  },
  { title: "mahjong.review", draw: review },
  { title: "mahjong.wall", draw: wall },
];

/**
 * @param {HTMLElement} root
 * @returns {Board<View>}
 */
export function createBoard(root) {
  const hand = h("div", { class: "mj-rack mj-shown" });
  const [cloth, showHand] = [createCloth(hand), slot(hand)];
  root.append(h("div", { class: "mj-board mj-felt" }, cloth.element, hand));
  applyNumerals();
  return {
    draw(scene) {
      const { view, seat, open } = scene;
      const [near, shown] = [view.seats[seat ?? 0], open || seat !== null || view.ending !== null];
      showHand([near, shown], () => near && concealed(near, shown));
      cloth.draw(scene);
    },
  };
}

/** @type {(replay: Moment["replay"], seat: number | null) => HTMLElement} */
function result({ frames, players, hands, link }, seat) {
  const index = hands.findIndex((hand) => hand.link === link);
  const totals = index > 0 ? hands[index].totals : null;
  return settlement(frames.at(-1)?.view, players, seat, { totals });
}

/** @param {Moment} moment */
function wall({ replay, step }) {
  /** @type {string[]} */
  const tiles = replay.frames[step - 1].view.wall_tiles ?? [];
  const onchange = () => setNumerals(!hasNumerals());
  return h(
    "div",
    { class: "mj-wall" },
    h(
      "div",
      { class: "mj-tiles" },
      tiles.map((kind) => tile(kind)),
    ),
    h("p", { class: "hint" }, t("mahjong.wall_order", { count: tiles.length })),
    h(
      "label",
      {},
      h("input", { type: "checkbox", checked: hasNumerals(), onchange }),
      " ",
      t("mahjong.numerals"),
    ),
  );
}
