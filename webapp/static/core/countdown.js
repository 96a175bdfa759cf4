/** A ring that runs down to a deadline on the server's clock, whatever the device's own clock says. */

import { h } from "./dom.js";
import { t } from "./texts.js";

const URGENT_SECONDS = 5;
let serverAhead = 0;

/**
 * The shell calls this with every message that has the server's time.
 * @param {number} now
 */
export function syncClock(now) {
  serverAhead = now - Date.now();
}

export const serverNow = () => Date.now() + serverAhead;

/**
 * `set(null)` hides it. It stops by itself once its element has left the page.
 * @param {(seconds: number) => void} [onUrgent] Called on each of the last five seconds.
 */
export function createCountdown(onUrgent) {
  const element = h("span", { class: "countdown", role: "timer", hidden: true });
  /** @type {number | null} */
  let deadline = null;
  let [length, seconds, timer] = [1, -1, 0];

  function tick() {
    clearTimeout(timer);
    element.hidden = deadline === null;
    if (deadline === null) return;
    const left = Math.max(0, deadline - serverNow());
    element.style.setProperty("--left", String(left / length));
    if (seconds !== Math.ceil(left / 1000)) {
      seconds = Math.ceil(left / 1000);
      element.textContent = String(seconds);
      element.setAttribute("aria-label", t("web.seconds_left", { count: seconds }));
      element.classList.toggle("urgent", seconds <= URGENT_SECONDS);
      if (seconds > 0 && seconds <= URGENT_SECONDS) onUrgent?.(seconds);
    }
    if (left > 0) timer = setTimeout(() => element.isConnected && tick(), 100);
  }

  /** @param {number | null} next */
  function set(next) {
    if (next !== null && next !== deadline) length = Math.max(1, next - serverNow());
    deadline = next;
    tick();
  }

  return { element, set };
}
