/**
 * The dice, derived from the seed as docs/records.md describes.
 * @import { DrawsModule } from "../core/games.js"
 * @import { Bytes } from "../verify/bytes.js"
 * @import { Below, Deriver } from "../verify/draws.js"
 * @import { Line } from "../verify/findings.js"
 */

import { stream } from "../verify/draws.js";

/** @type {DrawsModule["derivers"]} */
export const derivers = new Map([[1, dice]]);

export const stakes = ["bet", "withdraw", "bank"];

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
