/**
 * Puts an element in its region of the table, and keeps its words inside.
 * @import { Box } from "./regions.js"
 */

const SMALLEST = 0.4;

/** @type {(element: HTMLElement, box: Box) => void} */
export function putAt(element, { x, y, width, height }) {
  Object.assign(element.style, { left: `${x}px`, top: `${y}px`, width: `${width}px`, height: `${height}px` });
}

/**
 * Shrinks an element's text until it fits. The regions can't grow, since they would cover tiles, yet a
 * translation, a long wait or the phone's setting for large text may need more room than they have.
 * @param {HTMLElement} element Its font size is a multiple of `--fit`.
 */
export function fitText(element) {
  const overflows = () =>
    element.scrollWidth > element.clientWidth + 1 || element.scrollHeight > element.clientHeight + 1;
  element.style.removeProperty("--fit");
  for (let scale = 0.92; scale > SMALLEST && overflows(); scale *= 0.92) {
    element.style.setProperty("--fit", scale.toFixed(2));
  }
}
