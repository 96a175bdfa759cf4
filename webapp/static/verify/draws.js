/**
 * The seed and its streams of numbers, from which each game derives its draws: see docs/records.md.
 * @import { Bytes } from "./bytes.js"
 * @import { Line } from "./findings.js"
 */

import { frame, hex, hmac, joined, sha256 } from "./bytes.js";

/** @typedef {(bound: number) => Promise<number>} Below */
/** @typedef {(event: Line) => Promise<Line | null>} Deriver The fields that the seed gives, if it gives any. */

const WORDS = 2 ** 32;

/** The lines that go into a seed of format 2, in their order there, each with the field that does. */
const SEED_FIELDS = { cut: "place", entropy: "digest", reveal: "entropy" };

/**
 * @param {Bytes} secret
 * @param {Line[]} events A record's, from its opening.
 */
export const seedOf = (secret, events) =>
  hmac(secret, joined([frame("oyako seed"), ...contributions(events)]));

/** @param {Line[]} events */
function contributions(events) {
  const ofType = (/** @type {string} */ wanted) => events.filter(({ type }) => type === wanted);
  if (events[0].format === 1) return ofType("entropy").map(({ seat, text }) => frame(seat, text));
  return Object.entries(SEED_FIELDS).flatMap(([type, field]) =>
    ofType(type)
      .sort((one, other) => one.seat - other.seat || (one[field] < other[field] ? -1 : 1))
      .map((line) => frame(type, line.seat, line[field])),
  );
}

/**
 * What the draws that all games share give: each reveal's pledge, and the order of the seats.
 * @type {(seed: Bytes, events: Line[]) => Deriver}
 */
export const sharedDraws = (seed, events) => async (event) => {
  if (event.type === "pledge") {
    const reveal = events.find(({ type, seat }) => type === "reveal" && seat === event.seat);
    if (!reveal) return null;
    return { digest: hex(await sha256(frame("oyako pledge", events[0].commitment, reveal.entropy))) };
  }
  if (event.type !== "seated") return null;
  const order = events.filter(({ type }) => type === "sit").map((_, seat) => seat);
  return { order: await shuffled(order, stream(seed, "seats")) };
};

/**
 * @template T
 * @param {T[]} items
 * @param {Below} below
 */
export async function shuffled(items, below) {
  const result = [...items];
  for (let place = result.length - 1; place > 0; place--) {
    const other = await below(place + 1);
    [result[place], result[other]] = [result[other], result[place]];
  }
  return result;
}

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
