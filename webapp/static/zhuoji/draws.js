/**
 * The dealer, the wall and the exchange's direction, derived from the seed as docs/records.md describes.
 * @import { DrawsModule } from "../core/games.js"
 * @import { Bytes } from "../verify/bytes.js"
 * @import { Deriver } from "../verify/draws.js"
 * @import { Line } from "../verify/findings.js"
 */

import { shuffled, stream } from "../verify/draws.js";

const SUITS = [..."mps"];
const DIRECTIONS = ["right", "left", "across"];
/** @type {Map<string, [seats: number, suits: string]>} By the rule `form`. */
const FORMS = new Map([
  ["four", [4, "mps"]],
  ["three", [3, "ps"]],
  ["three_void", [3, "mps"]],
  ["two", [2, "ps"]],
  ["two_void", [2, "mps"]],
]);

/** @type {DrawsModule["derivers"]} */
export const derivers = new Map([
  [1, tiles],
  [2, tiles],
]);

/** @type {(seed: Bytes, rules: Line) => Promise<Deriver>} */
async function tiles(seed, { dealer: fixedDealer = -1, form = "four" }) {
  // An unknown form has no tiles, so no wall matches it.
  const [seats, suits] = FORMS.get(form) ?? [1, ""];
  const dealer = fixedDealer === -1 ? await stream(seed, "dealer")(seats) : fixedDealer;
  const all = [...suits].flatMap((suit) => [..."123456789"].flatMap((rank) => Array(4).fill(rank + suit)));
  const wall = await shuffled(all, stream(seed, "wall"));
  let dealt = 0;
  return async (event) => {
    switch (event.type) {
      case "shuffled":
        return { dealer, wall: [...wall] };
      case "dealt":
        return { seat: (dealer + dealt++) % seats, tiles: notation(wall.splice(0, 13)) };
      case "drew":
        return { tile: (event.replacement ? wall.pop() : wall.shift()) ?? null };
      case "exchanged":
        return { direction: DIRECTIONS[await stream(seed, "exchange")(seats === 4 ? 3 : 2)] };
      case "flipped":
        return { tile: wall[0] ?? null };
      default:
        return null;
    }
  };
}

/** @param {string[]} hand */
function notation(hand) {
  const groups = SUITS.map((suit) => {
    const ranks = hand.filter((tile) => tile[1] === suit).map((tile) => tile[0]);
    return ranks.length ? ranks.sort().join("") + suit : "";
  });
  return groups.join("");
}
