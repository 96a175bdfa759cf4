/** Keeps a tap from doing what the finger wasn't aimed at. */

import { h } from "./dom.js";

/** Longer than the gap in a double tap, and than it takes to stop a finger that is on its way. */
const PAUSE_MS = 400;

/** @type {WeakMap<Element, number>} */
const timers = new WeakMap();

/**
 * Lets taps pass over an element for a moment, as it has just appeared or changed its meaning.
 * @param {HTMLElement} element
 * @param {number} ms
 */
export function settle(element, ms = PAUSE_MS) {
  clearTimeout(timers.get(element));
  element.classList.add("settling");
  timers.set(
    element,
    setTimeout(() => element.classList.remove("settling"), ms),
  );
}

/**
 * Makes a double tap count once, whatever the first tap brings under the finger: the spot is covered for a
 * moment. Controls inside `data-repeats`, such as chips and tiles, count every tap.
 */
export function guardDoubleTaps() {
  const cover = h("div", { class: "tap-cover" });
  /** @type {Element | null} */
  let pressed = null;
  let timer = 0;

  function uncover() {
    pressed = null;
    cover.remove();
  }

  /** @param {MouseEvent} event */
  function onClick(event) {
    const { target, clientX, clientY, detail } = event;
    if (!(target instanceof Element) || target.closest("[data-repeats]")) return;
    const control = target.matches("dialog") ? target : target.closest("button, a, [data-tap]");
    if (!control) return;
    // A key presses the focused button, wherever the cover lies.
    if (control === pressed && detail === 0) {
      event.preventDefault();
      return event.stopPropagation();
    }
    pressed = control;
    clearTimeout(timer);
    timer = setTimeout(uncover, PAUSE_MS);
    if (detail === 0) return;
    // An open sheet lies above the cover.
    if (control instanceof HTMLElement) settle(control);
    cover.style.translate = `${clientX}px ${clientY}px`;
    document.documentElement.append(cover);
  }

  addEventListener("click", onClick, { capture: true });
}
