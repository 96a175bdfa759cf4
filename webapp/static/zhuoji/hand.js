/**
 * The player's own tiles: a tap lifts one, and a second tap discards it.
 * @import { Hint, Move, Seat, Tile } from "./types.js"
 */

import { h } from "../core/dom.js";
import { haptic } from "../core/telegram.js";
import { t } from "../core/texts.js";
import { slot } from "./slot.js";
import { tile, tileName } from "./tiles.js";

/** Tiles wide enough for a thumb that fit across a phone. */
const ROW = 8;

/**
 * Where a narrow screen breaks the hand: between suits if both rows then fit, or else between unlike tiles.
 * The second row keeps a place for the drawn tile, so that nothing moves when it comes.
 * @param {Tile[]} tiles
 */
function rowBreak(tiles) {
  if (tiles.length < ROW) return 0;
  const fitting = [7, 6, 8, 5, 4, 3].filter((at) => at < tiles.length && tiles.length - at < ROW);
  return (
    fitting.find((at) => tiles[at - 1][1] !== tiles[at][1]) ??
    fitting.find((at) => tiles[at - 1] !== tiles[at]) ??
    fitting[0]
  );
}

/**
 * @param {(move: Move) => void} onDiscard
 * @param {() => void} onLift
 */
export function createHand(onDiscard, onLift) {
  const element = h("div", {
    class: "mj-hand",
    "data-repeats": true,
    role: "group",
    "aria-label": t("mahjong.your_hand"),
  });
  const show = slot(element);
  /** @type {{ kind: Tile, button: HTMLButtonElement }[]} */
  let places = [];
  let lifted = -1;

  /** @param {number} index -1 lowers the lifted tile. */
  function lift(index) {
    lifted = index;
    for (const [at, { button }] of places.entries())
      button.setAttribute("aria-pressed", String(at === index));
    onLift();
  }

  /**
   * @param {Seat} seat
   * @param {Move[]} discards
   * @param {Hint[]} hints
   */
  function draw({ hand, drawn }, discards, hints) {
    const focused = places.findIndex(({ button }) => button === document.activeElement);
    const held = hand ?? [];
    /** @type {(kind: Tile, index: number) => (typeof places)[number]} */
    const place = (kind, index) => {
      const move = discards.find((discard) => discard.tile === kind);
      const hint = move && hints.find(({ discard }) => discard === kind);
      const apart = index === held.length;
      const label = [
        tileName(kind),
        apart && t("mahjong.drawn"),
        hint && t("mahjong.leaves_ready", { count: hint.unseen }),
      ];
      const onclick = () => {
        if (index === lifted && move) return onDiscard(move);
        haptic("select");
        lift(index === lifted ? -1 : index);
      };
      const button = h(
        "button",
        {
          class: [apart && "apart", move ? "playable" : discards.length && "barred"]
            .filter(Boolean)
            .join(" "),
          "aria-label": label.filter(Boolean).join(t("web.comma")),
          "aria-pressed": false,
          onclick,
        },
        tile(kind),
        hint && h("b", {}, hint.unseen),
      );
      return { kind, button };
    };
    const changed = show([hand, drawn, discards, hints], () => {
      places = (drawn ? [...held, drawn] : held).map(place);
      // A tile lifted before the turn came must not go with a single tap.
      lifted = -1;
      const [buttons, at] = [places.map(({ button }) => button), rowBreak(held)];
      return [h("div", {}, buttons.slice(0, at)), h("div", {}, buttons.slice(at))];
    });
    if (changed && focused >= 0) (places[focused] ?? places.at(-1))?.button.focus();
  }

  /** @param {1 | -1} direction */
  function step(direction) {
    lift(
      lifted < 0
        ? direction > 0
          ? 0
          : places.length - 1
        : (lifted + direction + places.length) % places.length,
    );
    places[lifted]?.button.focus();
  }

  return { element, draw, step, lower: () => lift(-1), lifted: () => places[lifted]?.kind };
}
