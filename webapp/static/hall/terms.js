/** A row of the values that one of a table's terms can have. */

import { h } from "../core/dom.js";
import { number, t } from "../core/texts.js";

/**
 * @template {boolean | number | string} Value
 * @param {string} term It has the text `term.<term>`, and a switch also `term.<term>.true` and `.false`.
 * @param {Value[]} values
 * @param {Value} chosen
 * @param {(value: Value, button: HTMLElement) => unknown} choose
 * @param {(value: Value) => string} [label]
 */
export function termChoice(term, values, chosen, choose, label) {
  /** @param {Value} value */
  const usual = (value) => (typeof value === "number" ? number(value) : t(`term.${term}.${value}`));
  const buttons = values.map((value) =>
    h(
      "button",
      { "aria-pressed": value === chosen, onclick: ({ currentTarget }) => choose(value, currentTarget) },
      (label ?? usual)(value),
    ),
  );
  return h(
    "div",
    { class: "term", role: "group", "aria-label": t(`term.${term}`) },
    h("span", { class: "hint" }, t(`term.${term}`)),
    h("div", { class: "segments" }, buttons),
  );
}
