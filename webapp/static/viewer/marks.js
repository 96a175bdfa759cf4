/**
 * What a replay says of a move besides the game's own caption: who really made it, and a win passed up.
 * @import { Replay } from "../core/types.js"
 */

import { h, icon } from "../core/dom.js";
import { playerName, t } from "../core/texts.js";

/** @type {(replay: Replay, step: number) => HTMLElement | undefined} For a move that its person didn't make. */
export function madeByMark({ frames, players }, step) {
  const { event, made_by: maker } = frames[step - 1];
  if (!maker) return;
  const words = t(`viewer.made_by.${maker}`, { name: playerName(players, event.seat) });
  return h("span", { class: "viewer-made-by" }, icon(maker), words);
}

/** @type {(replay: Replay) => number[]} */
export const stepsMadeForPeople = ({ frames }) =>
  frames.flatMap(({ made_by }, index) => (made_by ? [index + 1] : []));

/** @param {Replay} replay */
export const passedWins = ({ frames, players }) =>
  frames.flatMap(({ event: { seat }, passed_win: giver }, index) => {
    if (typeof giver !== "number") return [];
    const names = { name: playerName(players, seat), other: playerName(players, giver) };
    return [{ step: index + 1, label: t("viewer.passed_win", names), seat, giver }];
  });
