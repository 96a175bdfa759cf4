/**
 * How a tile gets to its place. Only transforms and opacity change, which the browser does off the page's thread.
 * @import { Placed } from "./layout.js"
 */

import { isHeld } from "./slots.js";

/** @typedef {{ x: number, y: number }} Point */
/** @typedef {{ frames: Keyframe[], ms: number, delay?: number }} Flight */

/** In milliseconds. */
export const TIMES = { slide: 200, draw: 260, discard: 480, claim: 380, show: 320, flip: 1100, dealt: 15 };
/** How far through its flight the flip stands on edge. */
export const FLIP_ON_EDGE = 0.56;
const EASING = "cubic-bezier(0.2, 0.8, 0.3, 1)";

/** @type {(point: Point, scale?: number | string, turn?: number) => string} */
const pose = ({ x, y }, scale = 1, turn = 0) =>
  `translate(${x}px, ${y}px) rotate(${turn}deg) scale(${scale})`;

/** @type {(piece: Placed) => Flight} */
export const turningOver = (piece) => ({
  frames: [
    { transform: pose(piece, piece.turn ? "0.1, 1" : "1, 0.1"), easing: EASING },
    { transform: pose(piece) },
  ],
  ms: TIMES.show,
});

/**
 * @param {Placed} old
 * @param {Placed} piece
 * @param {boolean} showsDiscard Whether a discard is held up for a moment, for the others to read.
 * @returns {Flight}
 */
export function travelling(old, piece, showsDiscard) {
  const start = { transform: pose(old, old.size / piece.size, old.turn - piece.turn), easing: EASING };
  const end = { transform: pose(piece) };
  const isDiscard = piece.zone === "river" && isHeld(old);
  const isClaimed = piece.zone !== "river" && (old.seat !== piece.seat || isHeld(old) !== isHeld(piece));
  if (isDiscard && showsDiscard) {
    const raised = pose(piece, 1.9, -piece.turn);
    const held = [0.4, 0.75].map((offset) => ({ transform: raised, offset, easing: "ease-in" }));
    return { frames: [start, ...held, end], ms: TIMES.discard };
  }
  if (isClaimed) {
    const raised = { transform: pose(piece, 1.35), offset: 0.75, easing: "ease-in" };
    return { frames: [start, raised, end], ms: TIMES.claim };
  }
  return old.kind !== piece.kind && !isDiscard
    ? turningOver(piece)
    : { frames: [start, end], ms: TIMES.slide };
}

/** @type {(piece: Placed, from: Point, order: number) => Flight} */
export const arriving = (piece, from, order) => ({
  frames: [
    { transform: pose(from, 0.5, -piece.turn), opacity: 0, easing: EASING },
    { opacity: 1, offset: 0.2 },
    { transform: pose(piece), opacity: 1 },
  ],
  ms: TIMES.draw,
  delay: order * TIMES.dealt,
});

/** @type {(piece: Placed, to: Point) => Flight} */
export const leaving = (piece, to) => ({
  frames: [
    { transform: pose(piece), opacity: 1 },
    { transform: pose(to, 0.5), opacity: 0 },
  ],
  ms: TIMES.claim,
});

/** @type {(piece: Placed) => Flight} The flip rises face down, waits, turns over and lands. */
export const flipping = (piece) => ({
  frames: [
    { transform: pose(piece, 0.3), easing: EASING },
    { transform: pose(piece, 1.7), offset: 0.25 },
    { transform: pose(piece, 1.8), offset: 0.45, easing: "ease-in" },
    { transform: pose(piece, "0, 2"), offset: FLIP_ON_EDGE, easing: "ease-out" },
    { transform: pose(piece, 2), offset: 0.67 },
    { transform: pose(piece, 2), offset: 0.88, easing: "ease-in" },
    { transform: pose(piece) },
  ],
  ms: TIMES.flip,
});
