/**
 * The sheet in which an admin makes or changes a named way to play.
 * @import { Way, WayForm } from "../app/types.js"
 */

import { oneAtATime } from "../core/actions.js";
import { h } from "../core/dom.js";
import { openSheet, stackSheet } from "../core/sheet.js";
import { t } from "../core/texts.js";
import { guardChanges } from "../rules/unsaved.js";
import { termChoice } from "./terms.js";

const MOST_CHARACTERS = 24;

/**
 * A refusal leaves the sheet open, with all that was entered.
 * @param {WayForm} form
 * @param {Way | undefined} saved
 * @param {{ save: (way: Way) => Promise<void>, remove: (number: number) => Promise<void> }} store
 */
export async function editWay({ game, choices, terms, rules }, saved, { save, remove }) {
  /** @type {Way} */
  const before = saved ?? { number: 0, name: "", game, rules, terms };
  const way = { ...before, terms: { ...before.terms } };
  const name = h("input", {
    class: "club-name",
    value: way.name,
    maxlength: MOST_CHARACTERS,
    placeholder: t("club.name_example"),
    "aria-label": t("club.name"),
  });
  const { areEqual, rulesEditor } = await import("../rules/editor.js");
  const editor = await rulesEditor(game, way.rules, (changed) => {
    way.rules = changed;
  });
  const groups = Object.entries(choices).map(([term, values]) =>
    termChoice(term, values, way.terms[term], (value, button) => {
      way.terms[term] = value;
      for (const other of button.parentElement?.children ?? [])
        other.setAttribute("aria-pressed", String(other === button));
    }),
  );

  function confirmRemoval() {
    const onclick = oneAtATime(() => remove(way.number));
    stackSheet(
      t("club.delete_way", { way: way.name }),
      h("p", {}, t("club.delete_note")),
      h("button", { class: "button danger", onclick }, t("club.delete")),
    );
  }

  const sheet = openSheet(
    t(saved ? "club.change_way" : "club.add_way"),
    name,
    groups,
    editor,
    h(
      "footer",
      { class: "rules-save club-save" },
      saved && h("button", { class: "button danger", onclick: confirmRemoval }, t("club.delete")),
      h(
        "button",
        { class: "button primary", onclick: oneAtATime(() => save({ ...way, name: name.value })) },
        t("club.save"),
      ),
    ),
  );
  const isAsBefore = () =>
    name.value === before.name && areEqual(way.rules, before.rules) && areEqual(way.terms, before.terms);
  guardChanges(sheet, () => !isAsBefore());
}
