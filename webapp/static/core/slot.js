/** @import { Child } from "./dom.js" */

import { fill } from "./dom.js";

/**
 * Refills an element only when what it shows has changed, since rebuilding a button under a finger would
 * swallow the tap.
 * @param {HTMLElement} element
 * @returns {(shown: unknown, build: () => Child | Child[]) => boolean} Says whether it was refilled.
 */
export function slot(element) {
  let last = "";
  return (shown, build) => {
    const key = JSON.stringify([shown]);
    if (key === last) return false;
    last = key;
    fill(element, build());
    return true;
  };
}
