/**
 * The seed and its streams of numbers, from which each game derives its draws: see docs/records.md.
 * @import { Bytes } from "./bytes.js"
 * @import { Line } from "./findings.js"
 */

import { frame, hmac, joined } from "./bytes.js";

/** @typedef {(bound: number) => Promise<number>} Below */
/** @typedef {(event: Line) => Promise<Line | null>} Deriver The fields that the seed gives, if it gives any. */

const WORDS = 2 ** 32;

/**
 * @param {Bytes} secret
 * @param {Line[]} contributions
 */
export const seedOf = (secret, contributions) =>
  hmac(secret, joined([frame("oyako seed"), ...contributions.map(({ seat, text }) => frame(seat, text))]));

/** @type {(seed: Bytes, label: string) => Below} */
export function stream(seed, label) {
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
