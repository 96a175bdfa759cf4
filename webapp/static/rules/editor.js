/**
 * Editing a game's house rules: presets, switches and the table of points. The caller saves them.
 * @import { RuleValues } from "../core/types.js"
 * @import { Choice, RulesForm } from "./types.js"
 */

import { request } from "../core/api.js";
import { fill, h, loadStyles } from "../core/dom.js";
import { hasText, t } from "../core/texts.js";
import { valueName } from "./differences.js";
import { pointsTable } from "./points.js";

/** @typedef {{ element: HTMLElement, show: (rules: RuleValues) => void }} Control */

/**
 * @param {string} game
 * @param {RuleValues} chosen Those that differ from the standard rules.
 * @param {(rules: RuleValues) => unknown} onChange Gets them again after each change.
 * @returns {Promise<HTMLElement>}
 */
export async function rulesEditor(game, chosen, onChange) {
  /** @type {[RulesForm, unknown]} */
  const [form] = await Promise.all([
    request(`/api/rules/form?game=${game}`),
    loadStyles("/static/rules/editor.css"),
  ]);
  let rules = chosen;

  /** @param {RuleValues} next */
  function replace(next) {
    rules = next;
    for (const control of controls) control.show(rules);
    onChange(rules);
  }
  /** @type {(rule: string, value: RuleValues[string] | null, excluded?: string[]) => void} Null is the usual. */
  function set(rule, value, excluded = []) {
    const dropped = value === null ? [rule] : excluded;
    const kept = Object.fromEntries(Object.entries(rules).filter(([name]) => !dropped.includes(name)));
    replace(value === null ? kept : { ...kept, [rule]: value });
  }

  const controls = [
    presets(game, form.presets, replace),
    ...Object.entries(form.pages).map(([page, choices], index) =>
      section(
        t(`settings.page.${page}`),
        choices.map((choice) => control(game, choice, set)),
        choices.map(({ rule }) => rule),
        index === 0,
      ),
    ),
  ];
  const pointRules = Object.values(form.points).flatMap((group) => group.map(({ rule }) => rule));
  if (pointRules.length) {
    const table = await pointsTable(game, form.points, rules, set);
    controls.push(section(t("settings.page.points"), [table], pointRules, false));
  }
  for (const each of controls) each.show(rules);
  return h(
    "div",
    { class: "rules-editor" },
    controls.map(({ element }) => element),
  );
}

/** @type {(game: string, all: RulesForm["presets"], replace: (rules: RuleValues) => void) => Control} */
function presets(game, all, replace) {
  const buttons = Object.entries(all).map(([name, rules]) => ({
    name,
    button: h(
      "button",
      { class: "button small", onclick: () => replace(rules) },
      t(`preset.${game}.${name}`),
    ),
  }));
  const note = h("p", { class: "hint" });
  const group = h(
    "div",
    { class: "rules-presets", role: "group", "aria-label": t("rules.presets") },
    buttons.map(({ button }) => button),
  );
  return {
    element: h("section", {}, group, note),
    show(rules) {
      const current = Object.keys(all).find((name) => areEqual(all[name], rules));
      for (const { name, button } of buttons) button.setAttribute("aria-pressed", String(name === current));
      const about = `preset.${game}.${current}.about`;
      fill(note, t(hasText(about) ? about : "rules.presets.about"));
    },
  };
}

/** @type {(one: RuleValues, other: RuleValues) => boolean} */
export const areEqual = (one, other) =>
  Object.keys({ ...one, ...other }).every((rule) => one[rule] === other[rule]);

/** @type {(title: string, controls: Control[], names: string[], open: boolean) => Control} */
function section(title, controls, names, open) {
  const count = h("span", { class: "rules-count" });
  return {
    element: h(
      "details",
      { open },
      h("summary", {}, h("span", { class: "grow" }, title), count),
      controls.map(({ element }) => element),
    ),
    show(rules) {
      const changed = names.filter((name) => name in rules).length;
      fill(count, changed > 0 && t("rules.changed", { count: changed }));
      for (const each of controls) each.show(rules);
    },
  };
}

/**
 * A switch, or a list to choose from.
 * @param {string} game
 * @param {Choice} choice
 * @param {(rule: string, value: RuleValues[string] | null, excluded: string[]) => void} set
 * @returns {Control}
 */
function control(game, { rule, values, excludes }, set) {
  const [key, usual] = [`rule.${game}.${rule}`, values[0]];
  /** @param {RuleValues[string]} value */
  const choose = (value) => set(rule, value === usual ? null : value, excludes);
  /** @param {HTMLElement} input */
  const row = (input) =>
    h(
      "label",
      { class: "rules-choice" },
      h("b", { class: "grow" }, t(key)),
      input,
      h(
        "small",
        { class: "hint" },
        t(`${key}.about`),
        excludes.length > 0 &&
          h(
            "i",
            {},
            t("rules.excludes", {
              rules: excludes.map((other) => t(`rule.${game}.${other}`)).join(t("web.comma")),
            }),
          ),
      ),
    );
  if (typeof usual === "boolean") {
    /** @type {HTMLInputElement} */
    const box = h("input", { type: "checkbox", "aria-label": t(key), onchange: () => choose(box.checked) });
    return { element: row(box), show: (rules) => (box.checked = Boolean(rules[rule] ?? usual)) };
  }
  const listed =
    typeof usual === "number" ? [...values].sort((one, other) => Number(one) - Number(other)) : values;
  /** @type {HTMLSelectElement} */
  const list = h(
    "select",
    { "aria-label": t(key), onchange: () => choose(listed[list.selectedIndex]) },
    listed.map((value) => h("option", {}, valueName(key, /** @type {string | number} */ (value)))),
  );
  return { element: row(list), show: (rules) => (list.selectedIndex = listed.indexOf(rules[rule] ?? usual)) };
}
