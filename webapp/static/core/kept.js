/** What this device saw and sent while a hand was open: its own evidence, to hold against the record. */

import { recall, remember } from "./preferences.js";

/** @typedef {{ hand: string, commitment: string, entropy: string[] }} Kept */

const MOST_HANDS = 1000;

/** @returns {Kept[]} */
const all = () => recall("kept", []);

/**
 * `entropy` lists what the server acknowledged, so every text in it must be in the record.
 * @param {string} hand The hand's id, as in the record's first line.
 * @returns {Kept | null}
 */
export const kept = (hand) => all().find((entry) => entry.hand === hand) ?? null;

/**
 * Only the first commitment seen for a hand is kept.
 * @param {string} hand
 * @param {string} commitment
 */
export function keepCommitment(hand, commitment) {
  if (!kept(hand)) remember("kept", [...all(), { hand, commitment, entropy: [] }].slice(-MOST_HANDS));
}

/**
 * @param {string} hand
 * @param {string} text
 */
export function keepEntropy(hand, text) {
  const entries = all();
  entries.find((entry) => entry.hand === hand)?.entropy.push(text);
  remember("kept", entries);
}
