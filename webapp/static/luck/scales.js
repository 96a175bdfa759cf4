/**
 * Luck drawn on a scale of standard deviations, on which the ordinary range is the same for every measure.
 * @import { Child } from "../core/dom.js"
 */

import { h, loadStyles } from "../core/dom.js";
import { t } from "../core/texts.js";

export const scaleStyles = loadStyles("/static/luck/scales.css");

/** The scale's ends. scales.css draws the ordinary range, ±1.96, as the middle 61% of it. */
const MOST_SIGMAS = 3.2;

/** @param {number} sigmas Its place on the scale, from 0 to 1. */
const placeOf = (sigmas) => 0.5 + Math.max(-1, Math.min(1, sigmas / MOST_SIGMAS)) / 2;

/** @param {(number | null)[]} others */
const dots = (others) => others.map((sigmas) => sigmas !== null && h("i", { "--at": placeOf(sigmas) }));

/**
 * A half circle from unlucky to lucky.
 * @param {number | null} sigmas
 * @param {(number | null)[]} others
 * @param {HTMLElement} face Stands at `sigmas`.
 * @param {Child[]} middle
 */
export const dial = (sigmas, others, face, middle) =>
  h(
    "div",
    { class: "luck-dial" },
    h("div", { class: "luck-arc" }),
    dots(others),
    sigmas !== null && h("div", { class: "luck-needle", "--at": placeOf(sigmas) }, face),
    h("div", { class: "luck-middle" }, middle),
    h("span", { class: "luck-end" }, t("luck.unlucky")),
    h("span", { class: "luck-end" }, t("luck.lucky")),
  );

/**
 * A bar, whose figures are said in words beside it.
 * @param {number} sigmas
 * @param {(number | null)[]} [others]
 * @param {string} [label] Of the mark at `sigmas`.
 */
export const strip = (sigmas, others = [], label = undefined) =>
  h(
    "span",
    { class: "luck-strip", "aria-hidden": true },
    dots(others),
    h("b", { "--at": placeOf(sigmas) }, label),
  );
