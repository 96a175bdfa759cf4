/**
 * The dice and the wall, derived from the secret and the entropy as docs/records.md describes.
 * @import { Bytes } from "./bytes.js"
 * @import { Line } from "./types.js"
 */

import { frame, hmac, joined } from "./bytes.js";

/** @typedef {(bound: number) => Promise<number>} Below */
/** @typedef {(event: Line) => Promise<Line | null>} Deriver The fields that the seed gives, if it gives any. */

const WORDS = 2 ** 32;
const SUITS = [..."mps"];
/** @type {Map<string, [seats: number, suits: string]>} By the rule `form`. */
const FORMS = new Map([
  ["four", [4, "mps"]],
  ["three", [3, "ps"]],
  ["three_void", [3, "mps"]],
  ["two", [2, "ps"]],
  ["two_void", [2, "mps"]],
]);

/** @type {Map<string, (seed: Bytes, rules: Line) => Promise<Deriver>>} By game and rules version. */
export const DERIVERS = new Map([
  ["chinchiro/1", dice],
  ["zhuoji/1", tiles],
]);

/**
 * @param {Bytes} secret
 * @param {Line[]} contributions
 */
export const seedOf = (secret, contributions) =>
  hmac(secret, joined([frame("oyako seed"), ...contributions.map(({ seat, text }) => frame(seat, text))]));

/** @type {(seed: Bytes, label: string) => Below} */
function stream(seed, label) {
  /** @type {number[]} */
  let words = [];
  let block = 0;
  return async (bound) => {
    for (;;) {
      if (!words.length) {
        const digest = new DataView((await hmac(seed, frame(label, block++))).buffer);
        words = Array.from({ length: 8 }, (_, index) => digest.getUint32(4 * index));
      }
      const word = Number(words.shift());
      if (word < WORDS - (WORDS % bound)) return word % bound;
    }
  };
}

/** @type {(seed: Bytes, rules: Line) => Promise<Deriver>} */
async function dice(seed, { spill_percent = 1 }) {
  /** @type {Map<string, Below>} */
  const streams = new Map();
  return async (event) => {
    if (event.type !== "throw") return null;
    const label = `dice/${event.seat ?? "dealer"}`;
    const below = streams.get(label) ?? stream(seed, label);
    streams.set(label, below);
    const spilled = (await below(100)) < spill_percent;
    const faces = [(await below(6)) + 1, (await below(6)) + 1, (await below(6)) + 1];
    return { dice: faces, spilled };
  };
}

/** @type {(seed: Bytes, rules: Line) => Promise<Deriver>} */
async function tiles(seed, { dealer: fixedDealer = -1, form = "four" }) {
  // An unknown form has no tiles, so no wall matches it.
  const [seats, suits] = FORMS.get(form) ?? [1, ""];
  const dealer = fixedDealer === -1 ? await stream(seed, "dealer")(seats) : fixedDealer;
  const wall = [...suits].flatMap((suit) => [..."123456789"].flatMap((rank) => Array(4).fill(rank + suit)));
  const below = stream(seed, "wall");
  for (let place = wall.length - 1; place > 0; place--) {
    const other = await below(place + 1);
    [wall[place], wall[other]] = [wall[other], wall[place]];
  }
  let dealt = 0;
  return async (event) => {
    switch (event.type) {
      case "shuffled":
        return { dealer, wall: [...wall] };
      case "dealt":
        return { seat: (dealer + dealt++) % seats, tiles: notation(wall.splice(0, 13)) };
      case "drew":
        return { tile: (event.replacement ? wall.pop() : wall.shift()) ?? null };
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
