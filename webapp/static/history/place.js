/**
 * A page that is drawn from a few choices, and opens again with them, as long and as far down as it was left.
 * @import { App } from "../app/routes.js"
 * @import { Child } from "../core/dom.js"
 */

import { explain } from "../core/api.js";
import { fill, h } from "../core/dom.js";
import { toast } from "../core/toast.js";

/**
 * @template Choices
 * @typedef {object} Drawing
 * @property {Choices} chosen
 * @property {(changes: Partial<Choices>) => Promise<void>} choose Draws the page again. If that fails, it stays.
 * @property {number} count How many items its list had.
 * @property {(count: number) => void} onLonger
 */

/**
 * Gives the page's scrolling part, once it has been drawn, and a function to call when that is in the document.
 * @template {Record<string, string>} Choices
 * @param {App} app
 * @param {AbortSignal} leaving
 * @param {Choices} first
 * @param {(drawing: Drawing<Choices>) => Promise<Child[]>} draw
 */
export async function choosingPage(app, leaving, first, draw) {
  /** @type {{ chosen: Choices, count: number, scroll: number }} */
  const place = { chosen: first, count: 0, scroll: 0, ...app.place() };
  /** @type {HTMLElement} */
  const main = h("main", { class: "past", onscroll: () => keep({ scroll: main.scrollTop }) });
  let [latest, wanted] = [0, place.chosen];

  /** @param {Partial<typeof place>} changes */
  function keep(changes) {
    if (!leaving.aborted) app.keepPlace({ ...Object.assign(place, changes) });
  }

  /** @type {(chosen: Choices, count: number) => Promise<void>} */
  async function show(chosen, count) {
    const turn = ++latest;
    const parts = await draw({ chosen, choose, count, onLonger: (longer) => keep({ count: longer }) });
    if (turn !== latest) return;
    const focused = [...main.querySelectorAll("button, select")].indexOf(document.activeElement ?? main);
    fill(main, parts);
    /** @type {HTMLElement | undefined} */ (main.querySelectorAll("button, select")[focused])?.focus({
      preventScroll: true,
    });
    keep({ chosen, count });
  }

  /** @param {Partial<Choices>} changes */
  async function choose(changes) {
    wanted = { ...wanted, ...changes };
    main.setAttribute("aria-busy", "true");
    await show(wanted, 0).catch((error) => {
      wanted = place.chosen;
      for (const option of main.querySelectorAll("option")) option.selected = option.defaultSelected;
      if (!leaving.aborted) toast(explain(error));
    });
    main.removeAttribute("aria-busy");
  }

  const { scroll } = place;
  await show(place.chosen, place.count);
  // What is on screen stands if a refresh fails.
  const refresh = () => document.hidden || show(wanted, place.count).catch(() => {});
  document.addEventListener("visibilitychange", refresh, { signal: leaving });
  return { main, resume: () => main.scrollTo(0, scroll) };
}
