/**
 * The strip above the hand: what the player is asked, their waits, and the buttons that answer.
 * @import { Child } from "../../core/dom.js"
 * @import { Regions } from "./regions.js"
 */

import { h, svg } from "../../core/dom.js";
import { slot } from "../../core/slot.js";
import { t } from "../../core/texts.js";
import { fitText, putAt } from "./boxes.js";

const SLIDERS = "M4 7h16M4 17h16M9 4v6M15 14v6";

/** @type {(type: string, key: string, onclick: () => unknown, ...label: Child[]) => HTMLElement} */
export const action = (type, key, onclick, ...label) =>
  h(
    "button",
    { class: `mj-action ${type}`, "aria-keyshortcuts": key || null, title: key || null, onclick },
    ...label,
  );

/** @param {() => void} openOptions */
export function createStrip(openOptions) {
  const [note, actions] = [h("div", { class: "mj-note" }), h("div", { class: "mj-actions" })];
  const ask = h("div", { class: "mj-ask", "aria-live": "polite" }, note, actions);
  const options = h(
    "button",
    { class: "icon-button", "aria-label": t("mahjong.options"), onclick: openOptions },
    svg("svg", { class: "icon", viewBox: "0 0 24 24" }, svg("path", { d: SLIDERS })),
  );
  const element = h("div", { class: "mj-strip" }, options, ask);
  const advice = h("p", { class: "mj-advice", "aria-live": "polite" });
  const [showNote, showActions, showAdvice] = [note, actions, advice].map(slot);

  /**
   * @param {Child | Child[]} words
   * @param {HTMLElement[]} buttons
   * @param {unknown} question Buttons are kept while it and their labels stay the same.
   */
  function draw(words, buttons, question) {
    const markup = [words].flat().map((part) => (part instanceof Element ? part.outerHTML : part));
    const changes = [
      showNote(markup, () => words),
      showActions([question, buttons.map((button) => button.outerHTML)], () => buttons),
    ];
    if (changes.includes(true)) fitText(ask);
  }

  /** @param {string | false} text Longer words, for moments when the near river is still empty. */
  function advise(text) {
    if (showAdvice(text, () => text && h("span", {}, text))) fitText(advice);
  }

  /** @param {Regions} regions */
  function arrange({ strip, rivers: { near }, plates, switches, isWide, unit }) {
    putAt(element, strip);
    const x = isWide ? near.x - 20 * unit : plates.near.x + plates.near.width;
    const width = isWide ? near.width + 40 * unit : switches.x - x;
    putAt(advice, { x, y: near.y, width, height: Math.min(strip.y - near.y, 110 * unit) });
    for (const part of [ask, advice]) fitText(part);
  }

  return { elements: [advice, element], draw, advise, arrange };
}
