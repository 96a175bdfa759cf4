/**
 * What the screens around the play are made of.
 * @import { Child } from "../core/dom.js"
 * @import { Match } from "./types.js"
 */

import { h } from "../core/dom.js";
import { playerName, t } from "../core/texts.js";
import { tile } from "./tiles.js";

/** @typedef {{ body: Child[], actions: Child[] }} Screen */

/** @type {(key: string, onclick: () => unknown, primary?: boolean) => HTMLElement} */
export const button = (key, onclick, primary) =>
  h("button", { class: primary ? "button primary" : "button", onclick }, t(key));

/** @type {(title: string, line: string) => HTMLElement} */
export const banner = (title, line) =>
  h(
    "header",
    { class: "mj-banner mj-felt" },
    h(
      "div",
      { "aria-hidden": true },
      ["8m", "1s", "1p"].map((kind) => tile(kind)),
    ),
    h("div", {}, h("h2", {}, title), h("p", {}, line)),
  );

/** @type {(name: string, isYou: boolean, before: Child, ...after: Child[]) => HTMLElement} */
export const personRow = (name, isYou, before, ...after) =>
  h(
    "li",
    { class: "row" },
    h("span", { class: "mj-place" }, before),
    h(
      "span",
      { class: "grow mj-person" },
      h("bdi", {}, name),
      isYou && h("span", { class: "hint" }, ` ${t("mahjong.you")}`),
    ),
    ...after,
  );

/** @type {(match: Match, seat: number, before: Child, ...after: Child[]) => HTMLElement} */
export const seatRow = (match, seat, ...parts) =>
  personRow(playerName(match.seats, seat), seat === match.seat, ...parts);

/** @type {(key: string) => HTMLElement} */
export const remark = (key) => h("span", { class: "hint" }, t(key));

/** @param {Match} match */
export const rate = ({ stake }) => t("mahjong.rate", { count: stake });

/** @param {Match} match */
export const terms = (match) => t("mahjong.terms", { rate: rate(match), count: match.hands });
