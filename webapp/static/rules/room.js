/**
 * The sheet in which an admin edits the room's own rules for a game.
 * @import { RoomRules } from "./types.js"
 */

import { explain, request } from "../core/api.js";
import { h } from "../core/dom.js";
import { openSheet } from "../core/sheet.js";
import { t } from "../core/texts.js";
import { toast } from "../core/toast.js";
import { areEqual, rulesEditor } from "./editor.js";
import { guardChanges } from "./unsaved.js";

/**
 * @param {string} token
 * @param {string} room
 * @param {string} game
 * @param {() => unknown} [onSaved]
 */
export async function editRoomRules(token, room, game, onSaved) {
  const path = `/api/rooms/${room}/rules/${game}`;
  /** @type {RoomRules["rules"]} */
  let rules;
  /** @type {HTMLDialogElement} */
  let sheet;

  async function save() {
    button.disabled = true;
    try {
      /** @type {RoomRules} */
      const { lags } = await request(path, { body: { rules }, token });
      sheet.close();
      toast([t("rules.saved"), ...lags.map((lag) => t(`rules.saved.${lag}`))].join("\n"));
      onSaved?.();
    } catch (error) {
      button.disabled = false;
      toast(explain(error));
    }
  }
  const button = h("button", { class: "button primary", disabled: true, onclick: save }, t("rules.save"));

  try {
    /** @type {RoomRules} */
    const saved = await request(path, { token });
    const editor = await rulesEditor(game, saved.rules, (changed) => {
      rules = changed;
      button.disabled = areEqual(rules, saved.rules);
    });
    sheet = openSheet(t(`game.${game}`), editor, h("footer", { class: "rules-save" }, button));
    guardChanges(sheet, () => !button.disabled);
  } catch (error) {
    toast(explain(error));
  }
}
