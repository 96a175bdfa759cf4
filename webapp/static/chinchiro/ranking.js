/**
 * The table of hands, as this table pays them.
 * @import { RuleValues } from "../core/types.js"
 */

import { explain } from "../core/api.js";
import { h } from "../core/dom.js";
import { openSheet } from "../core/sheet.js";
import { t } from "../core/texts.js";
import { toast } from "../core/toast.js";
import { loadBook } from "../rules/book.js";
import { openRules } from "../rules/differences.js";

/** @param {RuleValues} rules */
export async function openRanking(rules) {
  try {
    const [book, { handRows, ready }] = await Promise.all([
      loadBook("chinchiro", rules),
      import("./rules.js"),
    ]);
    await ready;
    openSheet(
      t("dice.ranking"),
      handRows(book.values),
      h("p", { class: "hint" }, t("dice.ranking_note")),
      h("button", { class: "button", onclick: () => openRules("chinchiro", rules) }, t("rules.in_full")),
    );
  } catch (error) {
    toast(explain(error));
  }
}
