/**
 * The lesson's own pictures: the title, groups of tiles with their names, and the last page.
 * @import { Tile } from "../types.js"
 */

import { h } from "../../core/dom.js";
import { t } from "../../core/texts.js";
import { tile } from "../tiles.js";

/** Each thing to remember, and the tiles that stood for it in the hand. */
const RECAP = { ready: ["4s", "5s"], pass: ["2p", "2p", "2p", "2p"], chickens: ["1s", "7m"] };

/** @param {string[]} kinds */
const group = (kinds) =>
  h(
    "span",
    { class: "lesson-group" },
    kinds.map((kind) => tile(kind)),
  );

export const welcome = () =>
  h(
    "div",
    { class: "lesson-card lesson-welcome" },
    h("div", { class: "lesson-fan", "aria-hidden": true }, tile("7m"), tile("1s"), tile("5p")),
    h("h2", {}, t("lesson.title")),
    h("p", {}, t("lesson.subtitle")),
  );

/**
 * @param {string} name The step's, whose text `.labels` names the groups in order.
 * @param {Tile[][]} groups
 */
export function figure(name, groups) {
  const labels = t(`lesson.${name}.labels`).split("/");
  return h(
    "div",
    { class: "lesson-card" },
    groups.map((kinds, index) => h("figure", {}, group(kinds), h("figcaption", {}, labels[index]))),
  );
}

/** @param {HTMLElement[]} waysOn */
export function farewell(waysOn) {
  return h(
    "div",
    { class: "lesson-farewell mj-felt", tabindex: -1 },
    h("h2", {}, t("lesson.done")),
    h(
      "ul",
      {},
      Object.entries(RECAP).map(([name, kinds]) =>
        h("li", {}, h("span", { "aria-hidden": true }, group(kinds)), t(`lesson.done.${name}`)),
      ),
    ),
    h("nav", {}, waysOn),
  );
}
