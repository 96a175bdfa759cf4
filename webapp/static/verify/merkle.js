/**
 * Checks the proofs of an RFC 6962 Merkle tree.
 * @import { Bytes } from "./bytes.js"
 */

import { hex, joined, sha256 } from "./bytes.js";

/** @typedef {{ size: number, root: Bytes }} Tree */

/** @type {(left: Bytes, right: Bytes) => Promise<Bytes>} */
const parent = (left, right) => sha256(joined([Uint8Array.of(1), left, right]));

/**
 * Walks down from the root towards an entry, until `isThere` says so of a node's first entry and its end.
 * @param {number} index
 * @param {number} size
 * @param {(start: number, end: number) => boolean} isThere
 * @returns Where that node starts, and for each node above it whether the way went left, from the bottom up.
 */
function descend(index, size, isThere) {
  let [start, end] = [0, size];
  const wentLeft = [];
  while (!isThere(start, end)) {
    let half = 1;
    while (2 * half < end - start) half *= 2;
    const isLeft = index < start + half;
    if (isLeft) end = start + half;
    else start += half;
    wentLeft.unshift(isLeft);
  }
  return { start, wentLeft };
}

/**
 * @param {Bytes} entry
 * @param {number} index
 * @param {Tree} tree
 * @param {Bytes[]} proof
 */
export async function isIncluded(entry, index, tree, proof) {
  if (!Number.isInteger(index) || index < 0 || index >= tree.size) return false;
  const { wentLeft } = descend(index, tree.size, (start, end) => end - start === 1);
  if (proof.length !== wentLeft.length) return false;
  let hash = await sha256(joined([Uint8Array.of(0), entry]));
  for (const [step, sibling] of proof.entries())
    hash = await (wentLeft[step] ? parent(hash, sibling) : parent(sibling, hash));
  return hex(hash) === hex(tree.root);
}

/**
 * @param {Tree} earlier
 * @param {Tree} later
 * @param {Bytes[]} proof
 */
export async function isConsistent(earlier, later, proof) {
  if (earlier.size === 0) return true;
  if (earlier.size > later.size) return false;
  const { start, wentLeft } = descend(earlier.size - 1, later.size, (_, end) => end === earlier.size);
  const [first, ...siblings] = start ? proof : [earlier.root, ...proof];
  if (!first || siblings.length !== wentLeft.length) return false;
  let [before, after] = [first, first];
  for (const [step, sibling] of siblings.entries()) {
    if (!wentLeft[step]) before = await parent(sibling, before);
    after = await (wentLeft[step] ? parent(after, sibling) : parent(sibling, after));
  }
  return hex(before) === hex(earlier.root) && hex(after) === hex(later.root);
}
