/**
 * The tiles on the table: one element for each, which lasts from its draw to the end of the hand.
 * @import { Flight, Point } from "./flights.js"
 * @import { Placed } from "./layout.js"
 */

import { art, fill, h } from "../../core/dom.js";
import { t } from "../../core/texts.js";
import { roleOf, tileName } from "../tiles.js";
import { arriving, FLIP_ON_EDGE, flipping, leaving, TIMES, travelling, turningOver } from "./flights.js";

/**
 * @typedef {object} Motion
 * @property {number} speed
 * @property {Point} from Where new tiles come from.
 * @property {Point} to Where tiles that leave the table go.
 * @property {boolean} showsDiscard Whether a discard is held up for a moment, for the others to read.
 */

/** More new tiles at once than this are a deal. */
const MOST_DRAWN = 4;

/**
 * @param {HTMLElement} origin Places are measured from its corner.
 * @param {(piece: Placed) => HTMLElement} groupOf The element that a tile belongs in, for those who can't see.
 */
export function createPieces(origin, groupOf) {
  /** @type {Map<number, { element: HTMLElement, piece: Placed }>} */
  let shown = new Map();
  /** @type {Map<HTMLElement, Animation>} */
  const flying = new Map();

  /**
   * @param {Placed[]} pieces
   * @param {Motion | null} motion Null puts every tile in its place at once.
   */
  function place(pieces, motion) {
    const before = shown;
    const flights = motion ? plan(pieces, motion) : new Map();
    shown = new Map(
      pieces.map((piece) => [piece.id, { piece, element: before.get(piece.id)?.element ?? h("span") }]),
    );
    for (const [id, { element, piece }] of before) if (!shown.has(id)) remove(element, piece, motion);
    for (const { element, piece } of shown.values()) {
      const old = before.get(piece.id)?.piece;
      if (!old || looksOf(old) !== looksOf(piece)) paint(element, piece);
      if (!old && motion && piece.zone === "flip") cover(element, motion.speed);
      if (old && !hasMoved(old, piece)) continue;
      flying.get(element)?.cancel();
      position(element, piece);
    }
    group();
    if (motion) fly(flights, motion.speed);
  }

  /** @type {(pieces: Placed[], motion: Motion) => Map<number, Flight>} */
  function plan(pieces, { from, showsDiscard }) {
    /** @type {Map<number, Flight>} */
    const flights = new Map();
    const fresh = pieces.filter(({ id }) => !shown.has(id)).sort(inDealingOrder);
    for (const [order, piece] of fresh.entries()) {
      const place = fresh.length > MOST_DRAWN ? order : 0;
      flights.set(piece.id, piece.zone === "flip" ? flipping(piece) : arriving(piece, from, place));
    }
    for (const piece of pieces) {
      const old = shown.get(piece.id);
      if (old && hasMoved(old.piece, piece))
        flights.set(piece.id, travelling(whereSeen(old), piece, showsDiscard));
      else if (old && old.piece.kind !== piece.kind) flights.set(piece.id, turningOver(piece));
    }
    return flights;
  }

  /** @type {(tile: { element: HTMLElement, piece: Placed }) => Placed} It may be in mid-air or under a finger. */
  function whereSeen({ element, piece }) {
    if (!element.matches(".moving, .lifted")) return piece;
    const [corner, { x, y, width, height }] = [origin, element].map((each) => each.getBoundingClientRect());
    return { ...piece, x: x + width / 2 - corner.x, y: y + height / 2 - corner.y };
  }

  /** @type {(flights: Map<number, Flight>, speed: number) => void} */
  function fly(flights, speed) {
    const started = [...shown].flatMap(([id, { element }]) => {
      const flight = flights.get(id);
      if (!flight) return [];
      const animation = start(element, flight, speed);
      element.classList.add("moving");
      flying.set(element, animation);
      return [{ element, animation }];
    });
    // They rejoin the table together, so that it is painted once and not once for each.
    Promise.allSettled(started.map(({ animation }) => animation.finished)).then(() => {
      for (const { element, animation } of started) {
        if (flying.get(element) !== animation) continue;
        flying.delete(element);
        element.classList.remove("moving");
      }
    });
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
function position({ style }, { x, y, size }) {
  style.translate = "";
  style.transform = `translate(${x}px, ${y}px)`;
  style.setProperty("--tile", `${size}px`);
  // A tile hides the sides of those behind it.
  style.setProperty("--depth", String(Math.round(y)));
}

/** @type {(element: HTMLElement, flight: Flight, speed: number) => Animation} */
const start = (element, { frames, ms, delay = 0 }, speed) =>
  element.animate(frames, { duration: ms / speed, delay: delay / speed, fill: "backwards" });

/** @type {(element: HTMLElement, speed: number) => void} Hides the flip's face until it has turned. */
function cover(element, speed) {
  const back = element.appendChild(h("b", { class: "mj-cover" }));
  back.animate({ opacity: [1, 1] }, (TIMES.flip * FLIP_ON_EDGE) / speed).onfinish = () => back.remove();
}

/** @type {(element: HTMLElement, piece: Placed, motion: Motion | null) => void} */
function remove(element, piece, motion) {
  if (!motion) return element.remove();
  element.setAttribute("aria-hidden", "true");
  start(element, leaving(piece, motion.to), motion.speed).onfinish = () => element.remove();
}
