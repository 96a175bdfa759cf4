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
  return stackSheet(title, ...content);
}

/**
 * Opens a sheet above the one that is open, which stays as it is.
 * @param {string} title
 * @param {...(Child | Child[])} content
 */
export function stackSheet(title, ...content) {
  /** @type {HTMLDialogElement} */
  const sheet = h(
    "dialog",
    { class: "sheet", "aria-label": title, onclose: () => sheet.remove() },
    h("header", {}, h("h2", {}, title), iconButton("close", t("web.close"), dismissSheet)),
    h("div", { class: "sheet-body", tabindex: -1, autofocus: true }, ...content),
  );
  sheet.addEventListener("click", (event) => event.target === sheet && dismissSheet());
  document.body.append(sheet);
  sheet.showModal();
  settle(sheet);
  return sheet;
}

const openSheets = () => [...document.querySelectorAll("dialog")].filter((sheet) => sheet.open);

/** Closes every sheet, and says whether one was open. */
export function closeSheet() {
  const sheets = openSheets();
  for (const sheet of sheets) sheet.close();
  return sheets.length > 0;
}

/** Like Escape, closes the top sheet unless it prevents its `cancel` event. Says whether one was open. */
export function dismissSheet() {
  const sheet = openSheets().at(-1);
  if (sheet?.dispatchEvent(new Event("cancel", { cancelable: true }))) sheet.close();
  return sheet !== undefined;
}
