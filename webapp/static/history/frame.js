/**
 * What the pages of the past share: their bar and styles, and choices among a few.
 * @import { App } from "../app/routes.js"
 * @import { Child } from "../core/dom.js"
 */

import { h, iconButton, loadStyles } from "../core/dom.js";
import { signed, t, tone } from "../core/texts.js";

export const styles = loadStyles("/static/history/frame.css");

/** @type {(app: App, title: string, subtitle?: Child, ...buttons: Child[]) => HTMLElement} */
export const bar = (app, title, subtitle, ...buttons) =>
  h(
    "header",
    { class: "bar" },
    iconButton("back", t("web.back"), app.back),
    h("div", { class: "bar-title" }, h("h1", {}, title), subtitle && h("p", { class: "hint" }, subtitle)),
    buttons,
  );

/**
 * @param {string[][]} options Values with their labels.
 * @param {string} chosen
 * @param {(value: string) => unknown} choose
 */
export const segments = (options, chosen, choose) =>
  h(
    "div",
    { class: "segments" },
    options.map(([value, label]) =>
      h("button", { "aria-pressed": value === chosen, onclick: () => choose(value) }, label),
    ),
  );

/** @param {number} net */
export const chips = (net) => h("b", { class: `past-chips ${tone(net)}` }, signed(net));
