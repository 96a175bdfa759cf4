/** @import { Child } from "./dom.js" */

import { h, iconButton } from "./dom.js";
import { settle } from "./taps.js";
import { t } from "./texts.js";

/**
 * Slides a modal sheet up from the bottom. It goes on `.close()`, Escape or a tap outside.
 * @param {string} title
 * @param {...(Child | Child[])} content
 */
export function openSheet(title, ...content) {
  closeSheet();
  /** @type {HTMLDialogElement} */
  const sheet = h(
    "dialog",
    { class: "sheet", "aria-label": title, onclose: () => sheet.remove() },
    h(
      "header",
      {},
      h("h2", {}, title),
      iconButton("close", t("web.close"), () => sheet.close()),
    ),
    h("div", { class: "sheet-body", tabindex: -1, autofocus: true }, ...content),
  );
  sheet.addEventListener("click", (event) => event.target === sheet && sheet.close());
  document.body.append(sheet);
  sheet.showModal();
  settle(sheet);
  return sheet;
}

/** Says whether one was open. */
export function closeSheet() {
  const sheet = document.querySelector("dialog[open]");
  if (sheet instanceof HTMLDialogElement) sheet.close();
  return sheet !== null;
}
