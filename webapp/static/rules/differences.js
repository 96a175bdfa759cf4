/**
 * A table's house rules in a line, and the way from there to the rules in full.
 * @import { RuleValues } from "../core/types.js"
 */

import { explain } from "../core/api.js";
import { h, icon } from "../core/dom.js";
import { openSheet } from "../core/sheet.js";
import { openLink } from "../core/telegram.js";
import { hasText, t } from "../core/texts.js";
import { toast } from "../core/toast.js";

/** @type {(game: string, rule: string, value: RuleValues[string]) => string} A rule at this value. */
export function ruleName(game, rule, value) {
  const key = `rule.${game}.${rule}`;
  if (typeof value === "boolean") return t(key);
  return typeof value === "string" ? valueName(key, value) : `${t(key)} ${valueName(key, value)}`;
}

/** @type {(key: string, value: string | number) => string} `key` is that of the rule's name. */
export function valueName(key, value) {
  if (hasText(`${key}.${value}`)) return t(`${key}.${value}`);
  return t(hasText(`${key}.value`) ? `${key}.value` : "rules.value", { value });
}

/** @type {(game: string, rules: RuleValues, differences: RuleValues, most?: number) => HTMLElement | null} */
export function houseRules(game, rules, differences, most = Infinity) {
  const names = Object.entries(differences).map(([rule, value]) => ruleName(game, rule, value));
  if (!names.length) return null;
  if (names.length > most) names.splice(most, Infinity, `+${names.length - most}`);
  return h(
    "button",
    { class: "house-rules", onclick: () => openRules(game, rules) },
    h("span", { class: "grow" }, h("b", {}, t("rules.house")), " · ", names.join(" · ")),
    icon("next"),
  );
}

/**
 * In a sheet, so that the table goes on behind it.
 * @param {string} game
 * @param {RuleValues} rules
 */
export async function openRules(game, rules) {
  try {
    const { article, path } = await (await import("./article.js")).loadArticle(game, rules);
    const onclick = () => openLink(location.origin + path);
    const link = h("button", { class: "button", onclick }, icon("share"), t("rules.as_page"));
    openSheet(t("rules.title"), article, link).classList.add("rules-sheet");
  } catch (error) {
    toast(explain(error));
  }
}
