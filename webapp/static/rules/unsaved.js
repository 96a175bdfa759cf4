/** Asks before an editor's unsaved changes are dropped. */

import { h } from "../core/dom.js";
import { closeSheet, dismissSheet, stackSheet } from "../core/sheet.js";
import { t } from "../core/texts.js";

/**
 * @param {HTMLDialogElement} sheet
 * @param {() => boolean} hasChanges
 */
export function guardChanges(sheet, hasChanges) {
  sheet.addEventListener("cancel", (event) => {
    // A browser lets no page refuse Escape twice in a row.
    if (!hasChanges() || !event.cancelable) return;
    event.preventDefault();
    stackSheet(
      t("rules.unsaved"),
      h("button", { class: "button primary", onclick: dismissSheet }, t("rules.unsaved.keep")),
      h("button", { class: "button danger", onclick: closeSheet }, t("rules.unsaved.discard")),
    );
  });
}
