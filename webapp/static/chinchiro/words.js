/**
 * A round's events in words, for the viewer's captions and for screen readers.
 * @import { GameEvent, Player } from "../core/types.js"
 * @import { View } from "./types.js"
 */

import { playerName, t } from "../core/texts.js";

/** @type {(view: View, seat: number | null | undefined) => View["dealer"]} */
export const placeOf = (view, seat) => (typeof seat === "number" ? view.seats[seat] : view.dealer);

/** @type {(players: Player[], seat: number | null | undefined) => string} */
export const nameOf = (players, seat) =>
  typeof seat === "number" ? playerName(players, seat) : t("seat.dealer");

/** @param {string} hand */
export const handName = (hand) => t(`chinchiro.hand.${hand}`);

/**
 * @param {GameEvent} event
 * @param {Player[]} players
 */
export function describe(event, players) {
  const name = nameOf(players, event.seat);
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
    default:
      return t(`dice.event.${event.type}`, { name, chips: event.chips });
  }
}
