/**
 * Follows a hand by the events that a seat is told. It only moves tiles: whatever the rules make of a move
 * comes beside the events, as docs/api.md describes.
 * @import { Events } from "../../core/games.js"
 * @import { GameEvent } from "../../core/types.js"
 * @import { Happening, Marks, Offer, Own, Seat, Tile, View } from "../types.js"
 */

/**
 * What comes beside the events. A field is there only if it has changed.
 * @typedef {object} Beside
 * @property {number} [prompt]
 * @property {number | null} [deadline]
 * @property {number} [bank]
 * @property {Own | null} [own]
 * @property {Marks[]} [marks]
 * @property {Offer | null} [kong]
 */

/**
 * The view after each event that moves a tile, and then the view as it now stands.
 * @param {View} view
 * @param {Events & Beside} message
 * @returns {{ steps: View[], view: View }}
 */
export function follow(view, { events, prompt = view.prompt, own, marks, kong }) {
  /** @type {View[]} */
  const steps = [];
  let last = marked(view, marks);
  for (const event of view.phase === "turn" || view.phase === "claims" ? events : []) {
    const next = after(last, event, kong);
    if (next === last) continue;
    last = marked(next, marks);
    steps.push(last);
  }
  if (!own || view.seat === null) return { steps, view: { ...last, prompt } };
  const { hand, drawn, ...rest } = own;
  return { steps, view: { ...withSeat(last, view.seat, { hand, drawn }), ...rest, prompt } };
}

/**
 * @param {View} view
 * @param {GameEvent} event
 * @param {Offer | null} [kong] Only its own seat can tell an added kong from a late one.
 * @returns {View} The same object, if no tile has moved.
 */
export function after(view, { type, seat, tile, kind, declare }, kong) {
  const place = view.seats[seat];
  if (type === "drew") {
    const drawing = withSeat(view, seat, { has_drawn: true, drawn: tile ?? null });
    return { ...drawing, phase: "turn", turn: seat, offer: null, wall: view.wall - 1 };
  }
  if (type === "discard") {
    const changes = { river: [...place.river, tile], declared: place.declared || !!declare };
    const discarding = withSeat(view, seat, { ...without(place, tile, 1), ...changes });
    return offering(discarding, { seat, tile, kind: "discard" }, declare ? "declared" : "discarded");
  }
  if (type === "kong" && view.phase === "turn" && place.melds.some((meld) => meld.tile === tile)) {
    const added = kong?.kind === "late_kong" ? "late_kong" : "added_kong";
    return offering(withSeat(view, seat, without(place, tile, 1)), { seat, tile, kind: added }, added);
  }
  return type === "melded"
    ? { ...melding(view, seat, kind, tile), phase: "turn", turn: seat, offer: null }
    : view;
}

/** @type {(view: View, seat: number, kind: Seat["melds"][number]["kind"], tile: Tile) => View} */
function melding(view, seat, kind, tile) {
  const place = view.seats[seat];
  if (kind === "added_kong" || kind === "late_kong") {
    const melds = place.melds.map((meld) => (meld.tile === tile ? { ...meld, kind, size: 4 } : meld));
    return withSeat(view, seat, { melds });
  }
  const [giver, size] = [view.offer?.seat ?? null, kind === "pong" ? 3 : 4];
  const melds = [...place.melds, { kind, tile, size, giver, responsibility: false }];
  const melded = withSeat(view, seat, { ...without(place, tile, giver === null ? size : size - 1), melds });
  const taken =
    giver === null ? melded : withSeat(melded, giver, { river: view.seats[giver].river.slice(0, -1) });
  return announcing(taken, kind, seat, tile);
}

/** @type {(view: View, offer: Offer, kind: Happening["kind"]) => View} */
const offering = (view, offer, kind) =>
  announcing({ ...view, phase: "claims", offer }, kind, offer.seat, offer.tile);

/** @type {(view: View, kind: Happening["kind"], seat: number, tile: Tile) => View} */
const announcing = (view, kind, seat, tile) => ({
  ...view,
  latest: { number: (view.latest?.number ?? 0) + 1, kind, seats: [seat], tile },
});

/**
 * A hand less some copies of a tile, with the drawn one sorted in.
 * @type {(place: Seat, tile: Tile, copies: number) => Partial<Seat>}
 */
function without({ hand, drawn, concealed, has_drawn }, tile, copies) {
  const kept = hand && (drawn ? [...hand, drawn] : [...hand]).sort(inHandOrder);
  kept?.splice(kept.indexOf(tile), copies);
  return { hand: kept, drawn: null, has_drawn: false, concealed: concealed + Number(has_drawn) - copies };
}

/** @type {(one: Tile, other: Tile) => number} */
const inHandOrder = (one, other) => (one[1] + one[0]).localeCompare(other[1] + other[0], "en");

/** @type {(view: View, seat: number, changes: Partial<Seat>) => View} */
const withSeat = (view, seat, changes) => ({
  ...view,
  seats: view.seats.map((place, index) => (index === seat ? { ...place, ...changes } : place)),
});

/** @type {(view: View, marks: Marks[] | undefined) => View} */
function marked(view, marks) {
  if (!marks) return view;
  const seats = view.seats.map((place, seat) => {
    const { responsibility, ...rest } = marks[seat];
    const melds = place.melds.map((meld) => ({
      ...meld,
      responsibility: responsibility.includes(meld.tile),
    }));
    return { ...place, ...rest, melds };
  });
  return { ...view, seats };
}
