/**
 * @import { Shell } from "../core/games.js"
 * @import { Match, Table } from "./types.js"
 */

import { h, icon } from "../core/dom.js";
import { ownRewards } from "../core/rewards.js";
import { closeSheet, openSheet } from "../core/sheet.js";
import { signed, t } from "../core/texts.js";
import { openRules } from "../rules/differences.js";
import { settlement } from "./settlement.js";
import { hasNumerals, setNumerals } from "./tiles.js";

/**
 * @param {Table} table
 * @param {Match} match
 * @param {Shell} shell
 */
export function openOptions({ last, rules }, { seat, seats, never_pong }, shell) {
  /** @param {boolean} on */
  function setAuto(on) {
    closeSheet();
    return shell.send({ type: "auto", on });
  }
  openSheet(
    t("mahjong.options"),
    h(
      "div",
      {},
      seat !== null &&
        !seats[seat].left && [
          toggle("mahjong.auto", seats[seat].auto, setAuto),
          toggle("mahjong.never_pong", never_pong, (on) => shell.send({ type: "never_pong", on })),
        ],
      toggle("mahjong.numerals", hasNumerals(), setNumerals),
    ),
    h("button", { class: "button", onclick: () => openRules("zhuoji", rules) }, t("rules.title")),
    last &&
      h("button", { class: "button", onclick: () => openLastHand(last, shell) }, t("mahjong.last_hand")),
    h("p", { class: "hint mj-keys" }, t("mahjong.keys")),
  );
}

/**
 * @param {NonNullable<Table["last"]>} hand
 * @param {Shell} shell
 */
export function openLastHand(hand, shell) {
  const { view, players, seat, link } = hand;
  const replay =
    link &&
    h(
      "button",
      { class: "button", onclick: () => closeSheet() && shell.openReplay(hand) },
      t("mahjong.replay"),
    );
  openSheet(t("mahjong.last_hand"), settlement(view, players, seat), rewardsCard(hand), replay);
}

/** @param {NonNullable<Table["last"]>} hand */
export function rewardsCard(hand) {
  const rows = ownRewards(hand).map(({ name, chips }) =>
    h(
      "p",
      { class: "row" },
      icon("gift"),
      h("span", { class: "grow" }, name),
      h("b", { class: "gain" }, signed(chips)),
    ),
  );
  return rows.length > 0 && h("div", { class: "card mj-rewards" }, rows);
}

/**
 * @param {string} key
 * @param {boolean} checked
 * @param {(on: boolean) => unknown} set Resolves to a refusal if the change didn't take.
 */
function toggle(key, checked, set) {
  const onchange = async () => {
    if (await set(box.checked)) box.checked = !box.checked;
  };
  const box = h("input", { type: "checkbox", role: "switch", checked, onchange });
  return h(
    "label",
    { class: "row mj-toggle" },
    h("span", { class: "grow" }, t(key), h("p", { class: "hint" }, t(`${key}_why`))),
    box,
  );
}
