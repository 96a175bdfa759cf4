/**
 * The editor's table of points. A value that isn't set follows from the other rules, as the server works out.
 * @import { RuleValues } from "../core/types.js"
 * @import { Control } from "./editor.js"
 * @import { Point, RulesForm } from "./types.js"
 */

import { explain } from "../core/api.js";
import { fill, h } from "../core/dom.js";
import { t } from "../core/texts.js";
import { toast } from "../core/toast.js";
import { loadBook } from "./book.js";
import { valueName } from "./differences.js";

/** @typedef {(rule: string, value: number | null) => void} Setter Null goes back to the usual value. */

/**
 * @param {string} game
 * @param {RulesForm["points"]} groups
 * @param {RuleValues} first The rules to begin with.
 * @param {Setter} set
 * @returns {Promise<Control>}
 */
export async function pointsTable(game, groups, first, set) {
  let [latest, usual] = [first, (await loadBook(game, first)).usual_points];
  const parts = Object.entries(groups).map(([group, points]) => ({
    title: t(`rules.${game}.points.${group}`),
    rows: points.map((point) => row(game, point, set)),
  }));
  function draw() {
    for (const each of parts.flatMap(({ rows }) => rows)) each.show(latest, usual);
  }
  /** @param {RuleValues} rules */
  async function follow(rules) {
    try {
      const book = await loadBook(game, rules);
      if (rules !== latest) return;
      usual = book.usual_points;
      draw();
    } catch (error) {
      toast(explain(error));
    }
  }
  return {
    element: h(
      "div",
      {},
      h("p", { class: "hint" }, t(`rules.${game}.points`)),
      parts.flatMap(({ title, rows }) => [h("h4", {}, title), ...rows.map(({ element }) => element)]),
    ),
    show(rules) {
      if (rules !== latest) follow(rules);
      latest = rules;
      draw();
    },
  };
}

/**
 * @param {string} game
 * @param {Point} point
 * @param {Setter} set
 */
function row(game, { rule, least, most, needs }, set) {
  const key = `rule.${game}.${rule}`;
  const name = t(key);
  let [value, usual] = [least, least];
  /** @param {number} wanted */
  const choose = (wanted) => set(rule, wanted === usual ? null : wanted);
  function read() {
    const typed = field.value.normalize("NFKC").trim();
    if (/^\d+$/.test(typed) && least <= Number(typed) && Number(typed) <= most) return choose(Number(typed));
    field.value = String(value);
    toast(t("rules.range", { name, least, most }));
  }
  /** @type {(sign: string, by: number, label: string) => HTMLButtonElement} */
  const stepper = (sign, by, label) =>
    h(
      "button",
      { class: "button", "aria-label": t(label, { name }), onclick: () => choose(value + by) },
      sign,
    );
  /** @type {HTMLInputElement} */
  const field = h("input", {
    inputmode: "numeric",
    "aria-label": name,
    onchange: read,
    onfocus: () => field.select(),
  });
  const [less, more] = [stepper("−", -1, "rules.less"), stepper("+", 1, "rules.more")];
  const reset = h("button", { class: "rules-reset", onclick: () => set(rule, null) });
  const element = h(
    "div",
    { class: "rules-point" },
    h("span", { class: "grow" }, name, reset),
    h("span", { class: "rules-stepper" }, less, field, more),
  );
  return {
    element,
    /** @type {(rules: RuleValues, usualPoints: Record<string, number>) => void} */
    show(rules, usualPoints) {
      const [isSet, before] = [rule in rules, value];
      usual = usualPoints[rule];
      value = Number(rules[rule] ?? usual);
      // An answer from the server must not undo what is being typed.
      if (value !== before || document.activeElement !== field) field.value = String(value);
      [less.disabled, more.disabled] = [value <= least, value >= most];
      element.hidden = needs !== null && !rules[needs] && !isSet;
      element.classList.toggle("set", isSet);
      reset.hidden = !isSet;
      fill(reset, t("rules.usual", { value: valueName(key, usual) }));
    },
  };
}
