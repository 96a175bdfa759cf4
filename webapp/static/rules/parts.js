/**
 * What every game's chapters are made of.
 * @import { Child } from "../core/dom.js"
 * @import { Values } from "../core/texts.js"
 */

import { h, loadStyles } from "../core/dom.js";
import { t } from "../core/texts.js";

export const styles = loadStyles("/static/rules/rules.css");

/** In a text, it stands before whatever Oyako decided rather than found in its source. */
const OURS = "◇";

/** @param {string} text */
export const marked = (text) => text.split(OURS).flatMap((part, index) => (index ? [ours(), part] : [part]));

export const ours = () =>
  h(
    "span",
    { class: "rules-ours", role: "img", "aria-label": t("rules.ours"), title: t("rules.ours") },
    OURS,
  );

/** @type {(title: string, ...content: (Child | Child[])[]) => HTMLElement} */
export const chapter = (title, ...content) =>
  h("section", { class: "card", "aria-label": title }, h("h3", {}, title), ...content);

/** @type {(key: string, values?: Values, changed?: unknown) => HTMLElement} `changed` by a house rule. */
export const paragraph = (key, values, changed) =>
  h("p", { class: changed ? "changed" : null }, marked(t(key, values)));

/**
 * A line of a table: what it is called, what it is worth, and how it looks.
 * @param {object} line
 * @param {string} line.name
 * @param {Child | Child[]} line.value
 * @param {string} [line.about]
 * @param {Child} [line.before] A small picture.
 * @param {Child} [line.below] A wide one.
 * @param {boolean} [line.changed]
 */
export const entry = ({ name, value, about, before, below, changed }) =>
  h(
    "div",
    { class: changed ? "rules-entry changed" : "rules-entry" },
    before,
    h("div", { class: "grow" }, h("b", {}, name), about && h("p", { class: "hint" }, marked(about))),
    h("b", { class: "rules-value" }, value),
    below,
  );
