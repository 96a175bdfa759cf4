/**
 * A replay in words and landmarks.
 * @import { Moment } from "../core/games.js"
 * @import { GameEvent, Replay } from "../core/types.js"
 */

import { playerName, t } from "../core/texts.js";
import { endingText } from "./settlement.js";
import { suitName, tileName } from "./tiles.js";

/**
 * Milliseconds of playback after each kind of event; the rest are bookkeeping.
 * @type {Record<string, number>}
 */
const DWELL = {
  bid: 600,
  give: 700,
  exchanged: 1500,
  received: 700,
  void: 600,
  voided: 1500,
  drew: 450,
  discard: 750,
  melded: 1300,
  won: 1800,
  exhausted: 1500,
  flipped: 2800,
  paid: 500,
};
const BOOKKEEPING_MS = 120;

/** @param {GameEvent} event */
export const dwell = (event) => DWELL[event.type] ?? BOOKKEEPING_MS;

/**
 * The end of the deal. A hand that was called off before it opens at its first step.
 * @param {Replay} replay
 */
export const opening = ({ frames }) => frames.map(({ event }) => event.type).lastIndexOf("dealt") + 1 || 1;

/** @param {Moment} moment */
export function caption({ replay: { frames, players }, step, seat, open }) {
  const { event, view } = frames[step - 1];
  const name = playerName(players, event.seat ?? event.dealer ?? event.payer ?? event.next_dealer ?? 0);
  const values = { name, tile: event.tile && tileName(event.tile) };
  switch (event.type) {
    case "won":
      return `${t(`zhuoji.end.${event.kind}`)}: ${endingText(players, /** @type {{}} */ (event))}`;
    case "exhausted":
      return t("mahjong.wall_empty");
    case "drew":
      if (!open && event.seat !== seat) return t("mahjong.event.drew_hidden", values);
      return t(event.replacement ? "mahjong.event.drew_replacement" : "mahjong.event.drew", values);
    case "discard":
      return t(event.declare ? "mahjong.event.declared" : "mahjong.event.discard", values);
    case "bid":
      return t("mahjong.event.bid", { name, points: event.points });
    case "give":
    case "received":
      if (!open && event.seat !== seat) return t(`mahjong.event.${event.type}_hidden`, values);
      return t(`mahjong.event.${event.type}`, {
        name,
        tiles: event.tiles.map(tileName).join(t("web.comma")),
      });
    case "exchanged":
      return t(`zhuoji.direction.${event.direction}`);
    case "void":
      if (!open && event.seat !== seat) return t("mahjong.event.void_hidden", values);
      return t("mahjong.event.void", { name, suit: suitName(event.suit) });
    case "voided":
      return t("mahjong.event.voided", { suits: event.suits.map(suitName).join(t("web.comma")) });
    case "flipped":
      return t(view.flip?.wind ? "mahjong.event.wind" : "mahjong.event.flipped", values);
    case "melded":
      return t("mahjong.event.melded", { ...values, meld: t(`zhuoji.meld.${event.kind}`) });
    case "paid": {
      const [payee, reason] = [playerName(players, event.payee), t(`zhuoji.reason.${event.reason}`)];
      return t("mahjong.event.paid", { name, payee, reason, points: event.points });
    }
    default:
      return t(`mahjong.event.${event.type}`, values);
  }
}

/** @param {Replay} replay */
export function landmarks({ frames, players }) {
  return frames.flatMap(({ event }, index) => {
    const what = landmark(event);
    const seat = event.seat ?? event.winners?.[0];
    return what
      ? [{ step: index + 1, label: seat === undefined ? what : `${what} · ${playerName(players, seat)}` }]
      : [];
  });
}

/** @param {GameEvent} event */
function landmark({ type, kind, declare }) {
  if (type === "melded") return t(`zhuoji.meld.${kind}`);
  if (type === "won" || type === "exhausted") return t(`zhuoji.end.${kind ?? type}`);
  if (type === "exchanged") return t("rule.zhuoji.exchange");
  if (type === "voided") return t("zhuoji.term.void");
  if (type === "flipped") return t("zhuoji.term.flip");
  return declare ? t("zhuoji.term.declared") : null;
}
