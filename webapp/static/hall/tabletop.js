/**
 * A table seen from a corner, with whoever sits round it. The hall has a small one for each table, and a lobby a
 * large one.
 * @import { Child } from "../core/dom.js"
 * @import { SeatedPlayer } from "../core/types.js"
 */

import { avatar } from "../core/avatar.js";
import { art, h, icon, loadArt, loadStyles } from "../core/dom.js";
import { playerName, t } from "../core/texts.js";

export const ready = Promise.all([loadStyles("/static/hall/tabletop.css"), loadArt("tables")]);

/** By the number of seats, the corners that they are in. Play goes anticlockwise from the near left. */
const CORNERS = { 2: [0, 2], 3: [0, 1, 2], 4: [0, 1, 2, 3] };

/**
 * @typedef {object} Tabletop
 * @property {number | null} number
 * @property {SeatedPlayer[]} seats
 * @property {number | null} chairs Null for a table that takes anybody, where only the first four show.
 * @property {boolean} isPlaying
 * @property {string} [room] See `avatar`.
 * @property {(seat: number) => Child} [remark] Goes under a name.
 * @property {(() => unknown) | null} [onEmpty] What a tap on an empty chair does.
 * @property {string} [emptyLabel]
 */

/** @param {Tabletop} table */
export function tabletop({ number, seats, chairs, isPlaying, room, remark, onEmpty, emptyLabel }) {
  const corners = CORNERS[chairs === 2 || chairs === 3 ? chairs : 4];

  /** @param {number} seat */
  function sitter(seat) {
    if (seats[seat])
      return [avatar(seats, seat, room), h("bdi", {}, playerName(seats, seat)), remark?.(seat)];
    if (chairs === null) return null;
    const chair = onEmpty
      ? h("button", { class: "tabletop-chair", "aria-label": emptyLabel, onclick: onEmpty }, icon("plus"))
      : h("span", { class: "tabletop-chair" });
    return [chair, h("bdi", { class: "tabletop-empty" }, t("hall.empty_seat"))];
  }

  return h(
    "div",
    { class: "tabletop" },
    h(
      "div",
      { class: "tabletop-table", "aria-hidden": true },
      art("tables", chairs === null ? "round" : "square"),
      isPlaying && chairs !== null && art("tables", "walls"),
      h("b", {}, number),
    ),
    corners.map((corner, seat) => h("div", { class: "tabletop-seat", "data-corner": corner }, sitter(seat))),
  );
}
