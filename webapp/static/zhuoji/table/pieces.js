/**
 * The tiles on the table: one element for each, which lasts from its draw to the end of the hand.
 * @import { Placed } from "./layout.js"
 */

import { art, fill, h } from "../../core/dom.js";
import { t } from "../../core/texts.js";
import { roleOf, tileName } from "../tiles.js";
import { isHeld } from "./slots.js";

/** @typedef {{ x: number, y: number }} Point */

/**
 * @typedef {object} Motion
 * @property {number} speed
 * @property {Point} from Where new tiles come from.
 * @property {Point} to Where tiles that leave the table go.
 * @property {boolean} showsDiscard Whether a discard is held up for a moment, for the others to read.
 */

/** In milliseconds. */
export const TIMES = { slide: 200, draw: 260, discard: 480, claim: 380, show: 320, flip: 1100, dealt: 15 };
/** More new tiles at once than this are a deal. */
const MOST_DRAWN = 4;
const EASING = "cubic-bezier(0.2, 0.8, 0.3, 1)";

/** @type {(point: Point, scale?: number | string, turn?: number) => string} */
const pose = ({ x, y }, scale = 1, turn = 0) =>
  `translate(${x}px, ${y}px) rotate(${turn}deg) scale(${scale})`;

/**
 * @param {HTMLElement} origin Places are measured from its corner.
 * @param {(piece: Placed) => HTMLElement} groupOf The element that a tile belongs in, for those who can't see.
 */
export function createPieces(origin, groupOf) {
  /** @type {Map<number, { element: HTMLElement, piece: Placed }>} */
  let shown = new Map();

  /**
   * @param {Placed[]} pieces
   * @param {Motion | null} motion Null puts every tile in its place at once.
   */
  function place(pieces, motion) {
    const before = shown;
    const starts = motion ? startingPoints(pieces) : new Map();
    shown = new Map(
      pieces.map((piece) => [piece.id, { piece, element: before.get(piece.id)?.element ?? h("span") }]),
    );
    for (const [id, { element, piece }] of before) if (!shown.has(id)) leave(element, piece, motion);

    const dealing = pieces.filter(({ id }) => !before.has(id)).sort(inDealingOrder);
    for (const { element, piece } of shown.values()) {
      const old = before.get(piece.id)?.piece;
      if (!old || looksOf(old) !== looksOf(piece)) paint(element, piece);
      if (old && !hasMoved(old, piece)) {
        if (motion && old.kind !== piece.kind) move(element, turningOver(piece), TIMES.show, motion);
        continue;
      }
      position(element, piece);
      if (!motion) continue;
      if (old) travel(element, { ...old, ...starts.get(piece.id) }, piece, motion);
      else arrive(element, piece, motion, dealing.length > MOST_DRAWN ? dealing.indexOf(piece) : 0);
    }
    group();
  }

  /**
   * Where the tiles that must move are seen now, which may be in mid-air or under a finger.
   * @param {Placed[]} pieces
   */
  function startingPoints(pieces) {
    const corner = origin.getBoundingClientRect();
    /** @type {Map<number, Point>} */
    const points = new Map();
    for (const piece of pieces) {
      const old = shown.get(piece.id);
      if (!old || !hasMoved(old.piece, piece)) continue;
      const { x, y, width, height } = old.element.getBoundingClientRect();
      points.set(piece.id, { x: x + width / 2 - corner.x, y: y + height / 2 - corner.y });
    }
    return points;
  }

  /** Keeps the elements in the order of their tiles, and moves only those that are out of it. */
  function group() {
    /** @type {Map<HTMLElement, HTMLElement>} */
    const lastIn = new Map();
    for (const { element, piece } of [...shown.values()].reverse()) {
      const parent = groupOf(piece);
      const next = lastIn.get(parent) ?? null;
      const isInOrder =
        element.parentElement === parent &&
        (!next || element.compareDocumentPosition(next) & Node.DOCUMENT_POSITION_FOLLOWING);
      if (!isInOrder) parent.insertBefore(element, next);
      lastIn.set(parent, element);
    }
  }

  return {
    place,
    /** @returns {{ element: HTMLElement, piece: Placed }[]} */
    all: () => [...shown.values()],
  };
}

/** @type {(one: Placed, other: Placed) => number} Four at a time to each seat, as at a real table. */
const inDealingOrder = (one, other) => (one.index >> 2) - (other.index >> 2) || one.seat - other.seat;

/** @type {(one: Placed, other: Placed) => boolean} */
const hasMoved = (one, other) =>
  one.x !== other.x || one.y !== other.y || one.size !== other.size || one.turn !== other.turn;

/** @param {Placed} piece */
const looksOf = ({ kind, zone, stance, turn, role, source, isOffered, isWinning, isFaceDown }) =>
  [kind, zone, stance, turn, role, source, isOffered, isWinning, isFaceDown].join();

/** @type {(element: HTMLElement, piece: Placed) => void} */
function paint(element, { kind, zone, stance, turn, role, source, isOffered, isWinning, isFaceDown }) {
  const face = isFaceDown ? null : kind;
  const name = face && (role ? t(`zhuoji.reason.${roleOf(role, face)}`) : tileName(face));
  if (face !== element.dataset.tile || role !== element.dataset.chicken) {
    fill(element, face && art("tiles", face), role && h("i", {}, t(`mahjong.mark.${role}`)));
  }
  const attributes = {
    role: face && "img",
    "aria-label": name,
    "data-tile": face,
    "data-rank": face?.[0],
    "data-zone": zone,
    "data-stance": stance,
    "data-turn": turn,
    "data-chicken": role,
    "data-source": source,
  };
  for (const [attribute, value] of Object.entries(attributes)) {
    if (value) element.setAttribute(attribute, String(value));
    else element.removeAttribute(attribute);
  }
  const classes = {
    "mj-piece": true,
    "mj-tile": !!face,
    "mj-back": !face,
    offered: !!isOffered,
    winning: !!isWinning,
  };
  for (const [className, isOn] of Object.entries(classes)) element.classList.toggle(className, isOn);
}

/** @type {(element: HTMLElement, piece: Placed) => void} */
function position(element, piece) {
  for (const running of element.getAnimations()) running.cancel();
  element.style.translate = "";
  element.style.transform = `translate(${piece.x}px, ${piece.y}px)`;
  element.style.setProperty("--tile", `${piece.size}px`);
  // A tile hides the sides of those behind it.
  element.style.setProperty("--depth", String(Math.round(piece.y)));
}

/** @type {(element: HTMLElement, frames: Keyframe[], ms: number, motion: Motion, delay?: number) => void} */
function move(element, frames, ms, { speed }, delay = 0) {
  element.classList.add("moving");
  const animation = element.animate(frames, {
    duration: ms / speed,
    delay: delay / speed,
    fill: "backwards",
  });
  animation.onfinish = animation.oncancel = () =>
    element.classList.toggle("moving", element.getAnimations().length > 0);
}

/** @type {(piece: Placed) => Keyframe[]} */
const turningOver = (piece) => [
  { transform: pose(piece, piece.turn ? "0.1, 1" : "1, 0.1"), easing: EASING },
  { transform: pose(piece) },
];

/** @type {(element: HTMLElement, old: Placed, piece: Placed, motion: Motion) => void} */
function travel(element, old, piece, motion) {
  const start = { transform: pose(old, old.size / piece.size, old.turn - piece.turn), easing: EASING };
  const end = { transform: pose(piece) };
  const isDiscard = piece.zone === "river" && isHeld(old);
  const isClaimed = piece.zone !== "river" && (old.seat !== piece.seat || isHeld(old) !== isHeld(piece));
  if (isDiscard && motion.showsDiscard) {
    const raised = pose(piece, 1.9, -piece.turn);
    const held = [0.4, 0.75].map((offset) => ({ transform: raised, offset, easing: "ease-in" }));
    move(element, [start, ...held, end], TIMES.discard, motion);
  } else if (isClaimed) {
    const raised = { transform: pose(piece, 1.35), offset: 0.75, easing: "ease-in" };
    move(element, [start, raised, end], TIMES.claim, motion);
  } else if (old.kind !== piece.kind && !isDiscard) move(element, turningOver(piece), TIMES.show, motion);
  else move(element, [start, end], TIMES.slide, motion);
}

/** @type {(element: HTMLElement, piece: Placed, motion: Motion, order: number) => void} */
function arrive(element, piece, motion, order) {
  if (piece.zone === "flip") return turnUp(element, piece, motion);
  const frames = [
    { transform: pose(motion.from, 0.5, -piece.turn), opacity: 0, easing: EASING },
    { opacity: 1, offset: 0.2 },
    { transform: pose(piece), opacity: 1 },
  ];
  move(element, frames, TIMES.draw, motion, order * TIMES.dealt);
}

/**
 * The flip rises face down, waits, turns over and lands.
 * @type {(element: HTMLElement, piece: Placed, motion: Motion) => void}
 */
function turnUp(element, piece, motion) {
  const frames = [
    { transform: pose(piece, 0.3), easing: EASING },
    { transform: pose(piece, 1.7), offset: 0.25 },
    { transform: pose(piece, 1.8), offset: 0.45, easing: "ease-in" },
    { transform: pose(piece, "0, 2"), offset: 0.56, easing: "ease-out" },
    { transform: pose(piece, 2), offset: 0.67 },
    { transform: pose(piece, 2), offset: 0.88, easing: "ease-in" },
    { transform: pose(piece) },
  ];
  move(element, frames, TIMES.flip, motion);
  const back = h("b", { class: "mj-cover" });
  element.append(back);
  back.animate({ opacity: [1, 1] }, (TIMES.flip * 0.56) / motion.speed).onfinish = () => back.remove();
}

/** @type {(element: HTMLElement, piece: Placed, motion: Motion | null) => void} */
function leave(element, piece, motion) {
  if (!motion) return element.remove();
  element.setAttribute("aria-hidden", "true");
  const frames = { transform: [pose(piece), pose(motion.to, 0.5)], opacity: [1, 0] };
  element.animate(frames, TIMES.claim / motion.speed).onfinish = () => element.remove();
}
