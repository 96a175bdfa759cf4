/**
 * Reads what the house has signed: see docs/evidence.md.
 * @import { Acknowledgement } from "../core/types.js"
 * @import { Line } from "../verify/findings.js"
 */

import { frame, hasSigned, hex, sha256, unhex } from "../verify/bytes.js";

/** @type {(acknowledgement: Acknowledgement) => Line} What it says, whoever signed it. */
export function statementOf({ text }) {
  try {
    return JSON.parse(text) ?? {};
  } catch {
    return {};
  }
}

/** @type {(acknowledgement: Acknowledgement) => Promise<boolean | null>} Null if this browser can't tell. */
export async function isSigned({ text, key, signature }) {
  try {
    return await hasSigned(unhex(key, 32), unhex(signature, 64), frame("oyako acknowledgement", text));
  } catch {
    return false;
  }
}

/** @type {(commitment: string, entropy: string) => Promise<string>} */
export const pledgeOf = async (commitment, entropy) =>
  hex(await sha256(frame("oyako pledge", commitment, entropy)));
