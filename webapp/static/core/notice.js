/** @import { Child } from "./dom.js" */

import { art, h } from "./dom.js";

/**
 * A message that has the page to itself.
 * @param {string} title
 * @param {string} text
 * @param {...Child} actions
 */
export const notice = (title, text, ...actions) =>
  h(
    "div",
    { class: "notice", role: "alert" },
    art("dice", "die-1", "notice-art"),
    h("h1", {}, title),
    h("p", {}, text),
    actions,
  );
