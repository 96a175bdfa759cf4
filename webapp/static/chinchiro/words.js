/**
 * A round's events in words, for the viewer's captions and for screen readers.
 * @import { GameEvent, Player } from "../core/types.js"
 * @import { View } from "./types.js"
 */

import { playerName, signed, t } from "../core/texts.js";

/** @type {(view: View, seat: number | null | undefined) => View["dealer"]} */
export const placeOf = (view, seat) => (typeof seat === "number" ? view.seats[seat] : view.dealer);

/** @type {(view: View, players: Player[], seat: number | null | undefined) => string} */
export function nameOf(view, players, seat) {
  const person = seat ?? view.bank?.seat;
  return person === undefined ? t("seat.dealer") : playerName(players, person);
}

/** @param {string} hand */
export const handName = (hand) => t(`chinchiro.hand.${hand}`);

/**
 * @param {GameEvent} event
 * @param {View} view As the event left it.
 * @param {Player[]} players
 */
export function describe(event, view, players) {
  const name = nameOf(view, players, event.seat);
  switch (event.type) {
    case "throw":
      return t(event.spilled ? "dice.event.spill" : "dice.event.throw", {
        name,
        dice: event.dice.join(" · "),
      });
    case "scored":
      return t("dice.event.scored", { name, hand: handName(event.hand) });
    case "paid": {
      const result = event.chips > 0 ? "won" : event.chips < 0 ? "lost" : "tied";
      return t(`dice.event.${result}`, { name, chips: Math.abs(event.chips) });
    }
    case "banked": {
      const result = t("dice.event.banked", { name, chips: signed(event.chips) });
      return event.moves_on ? `${result} ${t("chinchiro.bank.moves_on")}` : result;
    }
    default:
      return t(`dice.event.${event.type}`, { name, chips: event.chips });
  }
}
