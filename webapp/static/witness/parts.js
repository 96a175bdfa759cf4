/**
 * What the fairness sheet, the alarm and the check of all hands share.
 * @import { Child } from "../core/dom.js"
 * @import { Outcome } from "./notes.js"
 */

import { h, icon, loadStyles } from "../core/dom.js";
import { t } from "../core/texts.js";

export const styles = loadStyles("/static/witness/witness.css");

/** @type {Record<string, string>} */
const ICONS = { checked: "check", alarm: "close", doubt: "help", partial: "help" };

/**
 * The one sentence that comes first.
 * @param {Outcome["status"] | "waiting"} status
 * @param {string} sentence
 * @param {Child} [hint]
 */
export const lead = (status, sentence, hint) =>
  h(
    "section",
    { class: "witness-lead", "data-status": status },
    h("span", { class: "witness-mark" }, icon(ICONS[status] ?? "shield")),
    h("h3", {}, sentence),
    hint && h("p", { class: "hint" }, hint),
  );

/** @type {(title: string, ...content: (Child | Child[])[]) => HTMLDetailsElement} */
export const fold = (title, ...content) =>
  h("details", { class: "witness-fold" }, h("summary", {}, title), ...content);

/** @param {{ game: string, number: number }} hand */
export const handName = ({ game, number }) =>
  `${t(`game.${game}`)} · ${t(`card.number.${game}`, { number })}`;
