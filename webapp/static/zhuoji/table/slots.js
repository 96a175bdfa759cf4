/**
 * A view as a list of tiles, each in its slot, and which of them were on the table before.
 * @import { Role } from "../tiles.js"
 * @import { Meld, Seat, Tile, View } from "../types.js"
 */

/**
 * @typedef {object} Slot
 * @property {number} seat -1 for the flip.
 * @property {"hand" | "drawn" | "meld" | "river" | "flip"} zone
 * @property {number} index In the hand, the river or its meld. A meld's claimed tile is its first.
 * @property {Tile | null} kind Null if it is hidden.
 * @property {number} [meld] Which of the seat's melds it is in.
 * @property {number} [giver] Whose tile it was, if it was claimed.
 * @property {Role} [role]
 * @property {boolean} [isOffered] Whether it is open to claims.
 * @property {boolean} [isWinning]
 * @property {boolean} [isFaceDown] The outer tiles of a concealed kong, whose kind everybody knows.
 */

/** @typedef {Slot & { id: number }} Piece The page makes the ids up, so they say nothing about the wall. */

/** @param {Slot} slot */
export const isHeld = ({ zone }) => zone === "hand" || zone === "drawn";

/**
 * @param {View} view
 * @param {(seat: number) => boolean} isShown Whose hands lie open.
 * @returns {Slot[]}
 */
export function slotsOf(view, isShown) {
  const slots = view.seats.flatMap((place, seat) => [
    ...heldSlots(view, place, seat, isShown(seat)),
    ...place.melds.flatMap((meld, index) => meldSlots(view, meld, seat, index)),
    ...riverSlots(view, place, seat),
  ]);
  return view.flip ? [...slots, { seat: -1, zone: "flip", index: 0, kind: view.flip.tile }] : slots;
}

/** @type {(view: View, place: Seat, seat: number, isShown: boolean) => Slot[]} */
function heldSlots({ ending }, { hand, concealed, has_drawn, drawn }, seat, isShown) {
  const kinds = isShown && hand ? hand : Array(concealed).fill(null);
  /** @type {Slot[]} */
  const slots = kinds.map((kind, index) => ({ seat, zone: "hand", index, kind }));
  const isWinning = !!ending?.winners.includes(seat);
  const giver = isWinning ? (ending?.giver ?? undefined) : undefined;
  if (has_drawn)
    slots.push({ seat, zone: "drawn", index: concealed, kind: isShown ? drawn : null, giver, isWinning });
  return slots;
}

/** @type {(view: View, meld: Meld, seat: number, at: number) => Slot[]} */
function meldSlots({ offer, ending }, { kind, tile, size, giver, responsibility }, seat, at) {
  const isGrowing = offer?.seat === seat && offer.kind !== "discard" && offer.tile === tile;
  return Array.from({ length: isGrowing ? size + 1 : size }, (_, index) => ({
    seat,
    zone: "meld",
    index,
    kind: tile,
    meld: at,
    giver: index === 0 ? (giver ?? undefined) : undefined,
    role: index === 0 && responsibility ? "responsibility_chicken" : undefined,
    isOffered: index === size,
    isFaceDown: kind === "concealed_kong" && !ending && (index === 0 || index === size - 1),
  }));
}

/** @type {(view: View, place: Seat, seat: number) => Slot[]} */
function riverSlots({ offer }, { river, hero, black_hero }, seat) {
  const isOffering = offer?.seat === seat && offer.kind === "discard";
  return river.map((kind, index) => ({
    seat,
    zone: "river",
    index,
    kind,
    role: index === hero || index === black_hero ? "hero_chicken" : undefined,
    isOffered: isOffering && index === river.length - 1,
  }));
}

/**
 * The ways in which a slot can hold a tile that was there before, the surest first.
 * @type {((before: Slot, slot: Slot) => boolean)[]}
 */
const MATCHES = [
  // It lies where it lay.
  (before, slot) => !isHeld(slot) && isSame(before, slot, ["zone", "seat", "index", "meld", "kind"]),
  // It is still in an open hand.
  (before, slot) => isHeld(slot) && slot.kind !== null && isSame(before, slot, ["zone", "seat", "kind"]),
  // It was sorted in, put down or claimed.
  (before, slot) =>
    slot.kind !== null && before.kind === slot.kind && before.seat === (slot.giver ?? slot.seat),
  // It was put down from a hidden hand. Which back leaves is made up, so it is always the same one.
  (before, slot) => !isHeld(slot) && before.seat === slot.seat && before.kind === null && before.index >= 4,
  // It is hidden, or has just been shown or hidden.
  (before, slot) => before.seat === slot.seat && isHeld(before) && !(before.kind && slot.kind),
  // It was passed to another hand.
  (before, slot) => slot.kind !== null && before.kind === slot.kind,
];

/** @type {(one: Slot, other: Slot, fields: (keyof Slot)[]) => boolean} */
const isSame = (one, other, fields) => fields.every((field) => one[field] === other[field]);

/**
 * Gives each slot the id of the tile that has come to it, or a new one.
 * @param {Piece[]} before
 * @param {Slot[]} slots
 * @param {number} [discarded] Of several alike in a hand, the one that leaves.
 * @returns {Piece[]}
 */
export function identify(before, slots, discarded) {
  const free = new Set(before);
  /** @type {Map<Slot, number>} */
  const ids = new Map();
  /** @type {(before: Piece, slot: Slot) => boolean} */
  const isDiscard = (piece, slot) =>
    piece.id === discarded && isHeld(piece) && slot.isOffered === true && piece.kind === slot.kind;
  for (const matches of [isDiscard, ...MATCHES]) {
    for (const slot of slots.filter((each) => !ids.has(each))) {
      for (const piece of free) {
        if (!matches(piece, slot)) continue;
        ids.set(slot, piece.id);
        free.delete(piece);
        break;
      }
    }
  }
  let last = Math.max(0, ...before.map(({ id }) => id));
  return slots.map((slot) => ({ ...slot, id: ids.get(slot) ?? ++last }));
}
