/** @import { Child } from "../core/dom.js" */

import { fill } from "../core/dom.js";

/**
 * Refills an element only when what it shows has changed. Any seat's move brings a whole new table, and
 * rebuilding a button under a finger would swallow the tap.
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
