/** @import { Child } from "./dom.js" */

import { explain } from "./api.js";
import { art, fill, h } from "./dom.js";
import { t } from "./texts.js";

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

/** @param {unknown} error Why the page can't be shown. */
export function showFailure(error) {
  const retry = h("button", { class: "button primary", onclick: () => location.reload() }, t("web.retry"));
  fill(document.body, notice(t("web.unavailable"), explain(error), retry));
}

/** For when not even the texts could be loaded, which is why its words are here. */
export function showUnreachable() {
  const reload = h("button", { class: "button primary", onclick: () => location.reload() }, "Reload");
  fill(document.body, notice("Oyako", "No connection · 无法连接 · 接続できません", reload));
}
