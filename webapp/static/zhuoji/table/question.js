/**
 * The words and buttons for each thing that a player can be asked, or be waiting for.
 * @import { Child } from "../../core/dom.js"
 * @import { Player } from "../../core/types.js"
 * @import { Move, Tile, View } from "../types.js"
 */

import { h } from "../../core/dom.js";
import { playerName, t } from "../../core/texts.js";
import { suitName, tile } from "../tiles.js";
import { discardsAtOnce } from "./habits.js";
import { action } from "./strip.js";
import { showWaits } from "./waits.js";

/**
 * @typedef {object} Moment
 * @property {View} view Its `moves` are those that the player is asked to choose from.
 * @property {Player[]} players
 * @property {"declare" | "kong" | null} choosing The move whose tile is being chosen.
 * @property {Tile | undefined} chosen
 * @property {Tile[]} lifted
 * @property {(move: Move) => void} send
 * @property {(choosing: Moment["choosing"]) => void} choose
 */

/** @typedef {{ words?: Child | Child[], buttons?: HTMLElement[], advice?: string }} Question */

/** The moves that are buttons, from left to right, and their keys. */
const KEYS = { win: "W", kong: "K", pong: "P", declare: "D", pass: "S" };

/** @type {(view: View, type: string) => Move[]} */
export const movesOf = (view, type) =>
  view.moves.filter((move) => (move.declare ? "declare" : move.type) === type);

/** @type {(text: string, isUrgent?: boolean) => HTMLElement} */
export const remark = (text, isUrgent) => h("p", { class: isUrgent && "mj-urge" }, text);

/** @type {(moment: Moment) => Question} */
export function questionOf(moment) {
  const { view, choosing } = moment;
  if (view.phase === "bid") return bidding(moment);
  if (view.phase === "exchange") return giving(moment);
  if (view.phase === "void") return namingVoid(moment);
  if (choosing) return choosingTile(moment);
  if (!view.moves.length) return { words: waiting(moment) };
  const buttons = moveButtons(moment);
  if (view.offer) return { words: tile(view.offer.tile, "mj-offer"), buttons };
  return { words: waitsAfter(moment) ?? remark(t(urging(moment)), true), buttons };
}

/** @param {Moment} moment */
function urging({ view, lifted }) {
  if (view.moves.some((move) => move.tile === lifted[0] && move.type === "discard"))
    return "mahjong.tap_again";
  if (view.moves.some((move) => move.tile?.[1] === view.seats[move.seat].void)) return "mahjong.void_first";
  return discardsAtOnce() ? "table.your_turn_once" : "mahjong.your_turn";
}

/** @param {Moment} moment */
function waitsAfter({ view, chosen, choosing }) {
  const hint = view.hints.find(({ discard }) => discard === chosen);
  const waits = choosing === "declare" ? hint?.declaring : hint?.waits;
  return waits?.length ? showWaits(waits, false) : undefined;
}

/** @param {Moment} moment */
function moveButtons({ view, send, choose }) {
  return Object.entries(KEYS).flatMap(([type, key]) => {
    const moves = movesOf(view, type);
    if (!moves.length) return [];
    const needsChoice = type === "declare" || (type === "kong" && moves.length > 1);
    const face = type === "kong" && !needsChoice && !view.offer && tile(moves[0].tile ?? null);
    return action(
      type,
      key,
      () => (needsChoice ? choose(type) : send(moves[0])),
      t(`zhuoji.move.${type}`),
      face,
    );
  });
}

/** @type {(moment: Moment) => Question} */
function choosingTile(moment) {
  const { view, choosing, send, choose } = moment;
  const kongs = choosing === "kong" ? movesOf(view, "kong") : [];
  return {
    words: (choosing === "declare" && waitsAfter(moment)) || remark(t(`mahjong.choose_${choosing}`), true),
    buttons: [
      ...kongs.map((move, index) =>
        action("kong", String(index + 1), () => send(move), tile(move.tile ?? null)),
      ),
      action("pass", "Escape", () => choose(null), t("mahjong.back")),
    ],
    advice: choosing === "declare" ? t("mahjong.declare_why") : undefined,
  };
}

/** @type {(moment: Moment) => Question} */
function bidding({ view, send }) {
  if (!view.moves.length) return { words: remark(t("table.bidding")) };
  const buttons = view.moves.map((move) => action("bid", String(move.points), () => send(move), move.points));
  return { buttons, advice: t("table.choose_bid") };
}

/** @type {(moment: Moment) => Question} */
function giving({ view, lifted, send }) {
  const given = view.answer?.tiles?.map((kind) => tile(kind, "mj-given"));
  if (!view.moves.length)
    return { words: [...(given ?? []), remark(t(given ? "table.given" : "table.giving"))] };
  const move = view.moves.find(({ tiles }) => String(tiles) === String(lifted));
  const button = action("give", "G", () => move && send(move), t("zhuoji.move.give"));
  button.toggleAttribute("disabled", !move);
  const words = remark(t("table.picked", { count: lifted.length }), true);
  return { words, buttons: [button], advice: t("table.choose_give") };
}

/** @type {(moment: Moment) => Question} */
function namingVoid({ view, send }) {
  if (!view.moves.length) {
    const suit = view.answer?.suit;
    return { words: remark(suit ? t("mahjong.void_named", { suit: suitName(suit) }) : t("mahjong.voiding")) };
  }
  const buttons = view.moves.map((move, index) => {
    const { hand, drawn } = view.seats[move.seat];
    const count = [...(hand ?? []), drawn].filter((kind) => kind?.[1] === move.suit).length;
    const button = action("void", String(index + 1), () => send(move), tile(`5${move.suit}`), `×${count}`);
    button.setAttribute("aria-label", t("mahjong.void_choice", { suit: suitName(move.suit ?? ""), count }));
    return button;
  });
  return { buttons, advice: t("mahjong.choose_void") };
}

/** @type {(moment: Moment) => Child} */
function waiting({ view, players }) {
  const { answer, hints, turn, seat } = view;
  if (answer && answer.type !== "pass")
    return remark(t("mahjong.claimed", { move: t(`zhuoji.move.${answer.type}`) }));
  // A declared hand is never asked, and its only discard leaves its waits as they were.
  const waits = hints.length === 1 ? hints[0].waits : view.waits;
  if (waits.length) return showWaits(waits, view.passed_win);
  const parts = [
    seat === null && t("mahjong.watching"),
    turn !== null && turn !== seat && t("mahjong.turn_of", { name: playerName(players, turn) }),
  ];
  return remark(parts.filter(Boolean).join(" · "));
}
