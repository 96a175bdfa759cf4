/**
 * The player's own tiles, as controls. A button lies over each tile's place, and is there before the tile is,
 * so that input never waits for a movement.
 * @import { Hint, Tile } from "../types.js"
 * @import { Placed } from "./layout.js"
 */

import { fill, h } from "../../core/dom.js";
import { play } from "../../core/sound.js";
import { haptic } from "../../core/telegram.js";
import { t } from "../../core/texts.js";
import { tileName } from "../tiles.js";
import { putAt } from "./boxes.js";
import { discardsAtOnce } from "./habits.js";
import { STANDING, TALL } from "./regions.js";

/** @typedef {{ element: HTMLElement, piece: Placed }} Held */

/**
 * What the hand is asked for.
 * @typedef {object} Asked
 * @property {(piece: Placed) => boolean} allows
 * @property {Hint[]} hints
 * @property {number} [picks] How many tiles are to be chosen together, if it isn't a discard.
 */

/** A finger that has moved this many pixels is dragging, and no longer tapping. */
const DRAG_PIXELS = 12;

/**
 * @param {object} on
 * @param {(piece: Placed) => void} on.discard
 * @param {() => void} on.choose Called when another tile is lifted, pointed at or picked.
 * @param {(kind: Tile) => boolean} on.mayLift
 */
export function createHand(on) {
  const element = h("div", {
    class: "mj-hand",
    "data-repeats": true,
    role: "group",
    "aria-label": t("mahjong.your_hand"),
  });
  /** @type {Map<number, Held & { button: HTMLButtonElement }>} */
  let places = new Map();
  /** @type {Asked | null} */
  let asked = null;
  /** @type {number[]} */
  let lifted = [];
  /** @type {number | undefined} Under a mouse. */
  let hovered;

  /** @param {number} id */
  const isPlayable = (id) => {
    const place = places.get(id);
    return !!place && !!asked?.allows(place.piece);
  };

  /** @param {number} id */
  const mayLift = (id) => on.mayLift(/** @type {Tile} */ (places.get(id)?.piece.kind));

  /** @param {number[]} ids */
  function lift(ids) {
    lifted = ids;
    showLifted();
    on.choose();
  }

  function showLifted() {
    for (const [id, place] of places) {
      place.button.setAttribute("aria-pressed", String(lifted.includes(id)));
      place.element.classList.toggle("lifted", lifted.includes(id));
    }
  }

  /** @param {number} id */
  function discard(id) {
    const place = places.get(id);
    if (place) on.discard(place.piece);
  }

  /** @param {number} id */
  function tap(id) {
    if (!mayLift(id)) return;
    const isLifted = lifted.includes(id);
    if (asked?.picks) {
      if (!isPlayable(id)) return;
      lift(isLifted ? lifted.filter((other) => other !== id) : [...lifted, id].slice(-asked.picks));
    } else if (isPlayable(id) && (isLifted || discardsAtOnce())) return discard(id);
    else lift(isLifted ? [] : [id]);
    haptic("select");
    play("lift");
  }

  /** @param {number} id */
  function createButton(id) {
    /** @type {{ x: number, y: number, isDragging: boolean } | null} */
    let press = null;
    let wasDragged = false;

    /** @param {PointerEvent} event */
    function onpointerdown({ clientX: x, clientY: y, pointerId, button: pressed }) {
      wasDragged = false;
      if (pressed !== 0 || asked?.picks || !isPlayable(id)) return;
      press = { x, y, isDragging: false };
      button.setPointerCapture(pointerId);
      // With one tap to discard, a finger that rests on a tile is the way to see its waits.
      if (discardsAtOnce()) point(id);
    }

    /** @param {PointerEvent} event */
    function onpointermove({ clientX, clientY }) {
      const tile = places.get(id)?.element;
      if (!press || !tile) return;
      const [across, down] = [clientX - press.x, clientY - press.y];
      if (!press.isDragging) {
        if (Math.hypot(across, down) < DRAG_PIXELS) return;
        wasDragged = true;
        if (!mayLift(id)) return release();
        press.isDragging = true;
        lift([id]);
        tile.classList.add("dragged");
      }
      tile.style.translate = `${across}px ${down}px`;
      tile.classList.toggle("leaving", isOverTable(clientY));
    }

    /** @param {PointerEvent} event */
    function onpointerup({ clientY }) {
      if (press?.isDragging && isOverTable(clientY) && isPlayable(id)) discard(id);
      release();
    }

    function release() {
      press = null;
      const tile = places.get(id)?.element;
      tile?.classList.remove("dragged", "leaving");
      tile?.style.removeProperty("translate");
    }

    const button = h("button", {
      onclick: ({ detail }) => (wasDragged && detail > 0) || tap(id),
      onpointerdown,
      onpointermove,
      onpointerup,
      onpointercancel: release,
      onpointerenter: ({ pointerType }) => pointerType === "mouse" && point(id),
      onpointerleave: () => point(undefined),
    });
    return button;
  }

  /** @param {number} y In the window. */
  const isOverTable = (y) =>
    [...places.values()].every(({ button }) => y < button.getBoundingClientRect().top);

  /** @param {number | undefined} id */
  function point(id) {
    hovered = id;
    on.choose();
  }

  /**
   * @param {Held[]} tiles
   * @param {Asked | null} next
   */
  function draw(tiles, next) {
    const before = places;
    const hadFocus = element.contains(document.activeElement);
    asked = next;
    places = new Map(
      tiles.map((held) => {
        const { id } = held.piece;
        return [id, { ...held, button: before.get(id)?.button ?? createButton(id) }];
      }),
    );
    for (const [id, gone] of before) {
      if (places.has(id)) continue;
      gone.button.remove();
      gone.element.classList.remove("lifted", "barred", "received", "dragged", "leaving");
      gone.element.removeAttribute("aria-hidden");
    }
    for (const [index, place] of [...places.values()].entries()) {
      label(place);
      if (element.children[index] !== place.button)
        element.insertBefore(place.button, element.children[index] ?? null);
    }
    lifted = lifted.filter((id) => places.has(id));
    showLifted();
    if (hadFocus && !element.contains(document.activeElement)) [...places.values()].at(-1)?.button.focus();
  }

  /** @param {Held & { button: HTMLButtonElement }} place */
  function label({ button, element: tile, piece }) {
    const { id, x, y, size, zone } = piece;
    const kind = /** @type {Tile} */ (piece.kind);
    const hint = isPlayable(id) ? asked?.hints.find((each) => each.discard === kind) : undefined;
    const words = [
      tileName(kind),
      zone === "drawn" && t("mahjong.drawn"),
      hint && t("mahjong.leaves_ready", { count: hint.unseen }),
    ];
    putAt(button, {
      x: x - size / 2,
      y: y - (STANDING - TALL / 2) * size,
      width: size,
      height: STANDING * size,
    });
    button.dataset.tile = kind;
    button.classList.toggle("playable", isPlayable(id));
    button.setAttribute("aria-label", words.filter(Boolean).join(t("web.comma")));
    if (button.textContent !== String(hint?.unseen ?? "")) fill(button, hint && h("b", {}, hint.unseen));
    tile.classList.toggle("barred", asked !== null && !isPlayable(id));
    tile.setAttribute("aria-hidden", "true");
  }

  /** @param {1 | -1} direction */
  function step(direction) {
    const ids = [...places.keys()];
    const from = asked?.picks
      ? ids.findIndex((id) => places.get(id)?.button === document.activeElement)
      : ids.indexOf(lifted[0]);
    const id = ids.at(from < 0 ? Math.min(direction, 0) : (from + direction) % ids.length);
    if (id === undefined) return;
    if (!asked?.picks) lift([id]);
    places.get(id)?.button.focus();
  }

  /** @param {number | undefined} id */
  const pieceOf = (id) => (id === undefined ? undefined : places.get(id)?.piece);

  return {
    element,
    draw,
    step,
    lower: () => lift([]),
    /** The tile whose copies and waits are to be shown. */
    chosen: () => (asked?.picks ? undefined : (pieceOf(lifted[0]) ?? pieceOf(hovered))),
    /** @returns {Placed[]} In the hand's order. */
    lifted: () => [...places.values()].map(({ piece }) => piece).filter(({ id }) => lifted.includes(id)),
  };
}
