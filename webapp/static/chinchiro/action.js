/** A button that stays in place, and so keeps focus and a finger, while what it does changes. */

import { h } from "../core/dom.js";
import { settle } from "../core/taps.js";

/**
 * @typedef {object} Action
 * @property {string} label
 * @property {() => unknown} [act] Without it, the button is disabled.
 * @property {boolean} [expected] The person has just asked for it, so it takes a tap at once.
 */

export function createActionButton(className = "button") {
  const element = h("button", { class: className, type: "button" });
  /** @param {Action | null} action */
  function set(action) {
    const label = action?.label ?? "";
    if (label !== element.textContent) {
      element.textContent = label;
      settle(element, action?.expected ? 0 : undefined);
    }
    element.hidden = !action;
    element.disabled = !action?.act;
    element.onclick = () => action?.act?.();
  }
  return { element, set };
}
