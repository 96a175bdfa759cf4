/**
 * An update can bring many turns at once. This takes it apart again, into one picture for each thing that happened.
 * @import { GameEvent, Hand } from "../core/types.js"
 * @import { Place, View } from "./types.js"
 */

import { placeOf } from "./words.js";

/** @typedef {{ hand: Hand<View>, event: GameEvent | null }} Beat */

/** @type {Pick<Place, "throws" | "hand" | "paid" | "times">} */
const UNPLAYED = { throws: [], hand: null, paid: null, times: null };

/**
 * The last beat has no event, and is the hand as given.
 * @param {View | null} seen The same hand's earlier view, if there was one.
 * @param {Hand<View>} hand
 * @returns {Beat[]}
 */
export function beatsSince(seen, hand) {
  const target = hand.view;
  /** @type {(seat: number | null) => Place} */
  const before = (seat) => {
    const { bet, rolled } = placeOf(target, seat);
    return { ...((seen && placeOf(seen, seat)) ?? UNPLAYED), bet, rolled };
  };
  /** @type {View} */
  let view = {
    ...target,
    phase: "rolling",
    dealer: before(null),
    seats: target.seats.map((_, seat) => before(seat)),
  };
  /** @type {Beat[]} */
  const beats = [];

  for (const seat of [null, ...target.seats.keys()]) {
    const [from, to] = [before(seat), placeOf(target, seat)];
    /** @type {(event: GameEvent, change: Partial<Place>) => void} */
    const add = (event, change) => {
      const place = { ...placeOf(view, seat), ...change };
      const seats = view.seats.map((other, index) => (index === seat ? place : other));
      view = { ...view, seats, dealer: seat === null ? place : view.dealer };
      beats.push({ hand: { ...hand, view }, event: { ...event, seat } });
    };
    for (let count = from.throws.length + 1; count <= to.throws.length; count++) {
      add({ type: "throw", ...to.throws[count - 1] }, { throws: to.throws.slice(0, count) });
    }
    if (to.hand !== from.hand) add({ type: "scored", hand: to.hand }, { hand: to.hand });
    if (to.paid !== from.paid) add({ type: "paid", chips: to.paid }, { paid: to.paid, times: to.times });
  }
  if (target.bank && target.phase === "over" && seen?.phase !== "over") {
    const { seat, net, moves_on } = target.bank;
    beats.push({ hand, event: { type: "banked", seat, chips: net, moves_on } });
  }
  return [...beats, { hand, event: null }];
}
