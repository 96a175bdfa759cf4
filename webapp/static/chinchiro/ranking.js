/** The table of hands, strongest first. */

import { art, h } from "../core/dom.js";
import { openSheet } from "../core/sheet.js";
import { t } from "../core/texts.js";

/** @type {[name: string, example: number[], outcome: string, times: number][]} */
const HANDS = [
  ["chinchiro.hand.pinzoro", [1, 1, 1], "dice.wins", 5],
  ["dice.triples", [6, 6, 6], "dice.wins", 3],
  ["chinchiro.hand.shigoro", [4, 5, 6], "dice.wins", 2],
  ["dice.points", [2, 2, 5], "dice.wins", 1],
  ["chinchiro.hand.no_hand", [1, 4, 6], "dice.wins", 1],
  ["chinchiro.hand.hifumi", [1, 2, 3], "dice.loses", 2],
];

export function openRanking() {
  const rows = HANDS.map(([name, example, outcome, times]) => {
    const dice = example.map((face) => art("dice", `die-${face}`));
    return h(
      "div",
      { class: "row" },
      h("span", { class: "dice-faces dice-example", role: "img", "aria-label": example.join(" ") }, dice),
      h("span", { class: "grow" }, t(name)),
      h("b", {}, t(outcome, { times })),
    );
  });
  openSheet(t("dice.ranking"), h("div", {}, rows), h("p", { class: "hint" }, t("dice.ranking_note")));
}
