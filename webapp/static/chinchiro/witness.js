/**
 * What a seat sees and does in a round, as a device notes it: see docs/evidence.md.
 * @import { WitnessModule } from "../core/games.js"
 * @import { View } from "./types.js"
 */

import { t } from "../core/texts.js";

/** @typedef {{ throws: { dice: number[], spilled?: boolean }[], paid: number | null }} Place */

/** @type {(dealer: Place, seats: Place[]) => string | null} */
function sight(dealer, seats) {
  const shown = [dealer, ...seats].flatMap(({ throws, paid }, index) => {
    const dice = throws.map(({ dice, spilled }) => (spilled ? "x" : dice.join("")));
    const name = index ? index - 1 : "d";
    return throws.length || paid !== null ? `${name}:${dice}${paid === null ? "" : `=${paid}`}` : [];
  });
  return shown.join(" ") || null;
}

/** @type {(view: View) => string | null} */
export const sightOf = ({ dealer, seats }) => sight(dealer, seats);

/** @type {WitnessModule["sightsIn"]} */
export function sightsIn(events) {
  const sights = new Set();
  /** @type {() => Place} */
  const emptyPlace = () => ({ throws: [], paid: null });
  const [dealer, seats] = [emptyPlace(), events.filter(({ type }) => type === "sit").map(emptyPlace)];
  for (const { type, seat, dice, spilled, chips } of events) {
    const place = seats[seat] ?? dealer;
    if (type === "throw") place.throws.push({ dice, spilled });
    if (type === "paid") place.paid = chips;
    sights.add(sight(dealer, seats));
  }
  return sights;
}

/** @type {WitnessModule["takesSeat"]} */
export const takesSeat = ({ type }) => ["bet", "max_bet", "bet_and_roll", "bank"].includes(type);

/** @type {WitnessModule["moveOf"]} */
export const moveOf = ({ type, chips }, seat) =>
  type === "bet" ? { type, chips, ...(seat !== null && { seat }) } : null;

/** @type {WitnessModule["describe"]} */
export const describe = ({ type, chips }) =>
  ["bet", "bank", "withdraw", "roll"].includes(type)
    ? t(`witness.chinchiro.${type}`, { chips: Number(chips) })
    : null;
