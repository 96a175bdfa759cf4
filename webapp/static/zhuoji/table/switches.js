/**
 * The switches that answer for the player: win, skip claims, discard the drawn tile.
 * @import { Move, View } from "../types.js"
 */

import { h } from "../../core/dom.js";
import { recall, remember } from "../../core/preferences.js";
import { t } from "../../core/texts.js";

/** @typedef {"win" | "pass" | "discard"} Switch */

/** @type {Record<Switch, string>} */
const KEYS = { win: "Z", pass: "X", discard: "C" };

/**
 * Only winning is remembered. The other two suit one hand, and would spoil the next.
 * @param {() => void} onChange
 */
export function createSwitches(onChange) {
  /** @type {Record<Switch, boolean>} */
  const isOn = { win: recall("auto_win", false), pass: false, discard: false };

  /** @param {Switch} name */
  function toggle(name) {
    function onclick() {
      isOn[name] = !isOn[name];
      remember("auto_win", isOn.win);
      button.setAttribute("aria-checked", String(isOn[name]));
      onChange();
    }
    const title = `${t(`table.auto.${name}_why`)} (${KEYS[name]})`;
    const button = h(
      "button",
      { role: "switch", "aria-checked": isOn[name], "aria-keyshortcuts": KEYS[name], title, onclick },
      t(`table.auto.${name}`),
    );
    return button;
  }

  /**
   * The move that they make, if any. A win that the player hasn't switched on, and a kong on their own turn,
   * are always left to them.
   * @param {View} view
   * @returns {Move | undefined}
   */
  function answer({ moves, seats, seat }) {
    /** @param {string} type */
    const offered = (type) => moves.find((move) => move.type === type);
    if (offered("win")) return isOn.win ? offered("win") : undefined;
    if (offered("pass")) return isOn.pass ? offered("pass") : undefined;
    if (!isOn.discard || seat === null || moves.some((move) => move.type !== "discard" || move.declare))
      return;
    return moves.find((move) => move.tile === seats[seat].drawn);
  }

  const names = /** @type {Switch[]} */ (Object.keys(KEYS));
  return { element: h("div", { class: "mj-switches" }, names.map(toggle)), answer };
}
