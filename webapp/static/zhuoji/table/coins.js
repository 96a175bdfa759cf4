/** Chips that fly from one seat to another. */

import { h } from "../../core/dom.js";

const [FLIGHT_MS, GAP_MS, MOST] = [520, 55, 6];

/**
 * @param {HTMLElement} layer
 * @param {HTMLElement} payer
 * @param {HTMLElement} payee
 * @param {number} points A larger payment has more chips.
 * @param {number} speed
 */
export function throwCoins(layer, payer, payee, points, speed) {
  const corner = layer.getBoundingClientRect();
  const [from, to] = [payer, payee].map((element) => {
    const { x, y, width, height } = element.getBoundingClientRect();
    return [x + width / 2 - corner.x, y + height / 2 - corner.y];
  });
  /** @type {(share: number, scale: number) => string} */
  const at = (share, scale) =>
    `translate(${from.map((start, axis) => `${start + (to[axis] - start) * share}px`)}) scale(${scale})`;
  for (let index = 0; index < Math.min(MOST, 1 + points); index++) {
    const coin = layer.appendChild(h("span", { class: "mj-coin" }));
    const frames = { transform: [at(0, 0.6), at(0.5, 1.3), at(1, 0.7)], opacity: [1, 1, 1] };
    const timing = { duration: FLIGHT_MS / speed, delay: (index * GAP_MS) / speed, easing: "ease-in-out" };
    coin.animate(frames, timing).onfinish = () => coin.remove();
  }
}
