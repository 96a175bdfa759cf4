/**
 * One table in the hall.
 * @import { Listing } from "../app/types.js"
 */

import { h } from "../core/dom.js";
import { shownName } from "../core/names.js";
import { signed, t, tone } from "../core/texts.js";
import { openRules } from "../rules/differences.js";
import { tabletop } from "./tabletop.js";
import { rulesLine, termsLine } from "./words.js";

/** @param {Listing} table */
export function progress({ paused, status, seat_count, seats, hand, terms }) {
  if (paused) return t("hall.paused");
  if (status === "lobby") {
    const count = (seat_count ?? 0) - seats.length;
    return count > 0 ? t("hall.wanted", { count }) : t("hall.starting");
  }
  return typeof terms.hands === "number"
    ? t("hall.hand_of", { number: hand, hands: terms.hands })
    : t("hall.round", { number: hand ?? 1 });
}

/** @param {Listing} table */
export const tableName = ({ number }) => t("hall.table", { number });

/**
 * @param {Listing} table
 * @param {string} room
 * @param {(sits: boolean) => unknown} go
 */
export function tableCard(table, room, go) {
  const { game, number, seats, status, offer, terms, hand } = table;
  const sits = offer === "sit" || offer === "come_back";
  const state = table.paused ? "paused" : status;
  const share = status === "playing" && typeof terms.hands === "number" ? (hand ?? 0) / terms.hands : 0;
  return h(
    "article",
    { class: "hall-table", "aria-label": tableName(table), "data-state": state, "data-offer": offer },
    h("p", { class: "hall-progress", "--share": share }, progress(table)),
    tabletop({
      number,
      seats,
      chairs: table.seat_count,
      isPlaying: status === "playing",
      room,
      remark(seat) {
        const { total } = seats[seat];
        return total !== null && h("small", { class: tone(total) }, signed(total));
      },
      onEmpty: offer === "sit" ? () => go(true) : null,
      emptyLabel: t("hall.this_seat"),
    }),
    h(
      "button",
      { class: "hall-rules", onclick: () => openRules(game, { ...table.rules, ...stakeOf(table) }) },
      h("b", {}, shownName(table.way, 40) ?? t(`game.${game}`)),
      h("span", {}, termsLine(terms)),
      h("span", { class: "hint" }, rulesLine(game, table.differences)),
    ),
    h(
      "button",
      { class: offer === "watch" ? "button small" : "button small gold", onclick: () => go(sits) },
      t(`hall.${offer}`),
    ),
  );
}

/** @param {Listing} table */
const stakeOf = ({ terms: { stake } }) => (stake === undefined ? null : { stake });
