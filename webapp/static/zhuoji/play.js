/**
 * A hand in play: the cloth, a strip that asks the player's next decision, and their tiles.
 * @import { Child } from "../core/dom.js"
 * @import { Shell } from "../core/games.js"
 * @import { Hand } from "../core/types.js"
 * @import { Match, Move, View, Wait } from "./types.js"
 */

import { h, reducedMotion, svg } from "../core/dom.js";
import { play } from "../core/sound.js";
import { haptic } from "../core/telegram.js";
import { playerName, t } from "../core/texts.js";
import { createClock } from "./clock.js";
import { createCloth } from "./cloth.js";
import { createHand } from "./hand.js";
import { slot } from "./slot.js";
import { concealed, suitName, tile } from "./tiles.js";
import { howToWin, waitsInBrief, waitsInFull } from "./waits.js";

/** The moves that are buttons, from left to right, and their keys. */
const KEYS = { win: "W", kong: "K", pong: "P", declare: "D", pass: "S" };
const SLIDERS = "M4 7h16M4 17h16M9 4v6M15 14v6";

/**
 * @param {Shell} shell
 * @param {() => void} openOptions
 */
export function createPlay(shell, openOptions) {
  const own = createHand(send, drawControls);
  const watched = h("div", { class: "mj-rack mj-shown" });
  const tiles = h("div", { class: "mj-own" }, own.element, watched);
  const [cloth, clock] = [createCloth(tiles), createClock()];
  const ask = h("div", { class: "mj-ask", "aria-live": "polite" });
  const note = h("div", { class: "mj-note", "aria-live": "polite" });
  const options = h(
    "button",
    { class: "icon-button", "aria-label": t("mahjong.options"), onclick: openOptions },
    svg("svg", { class: "icon", viewBox: "0 0 24 24" }, svg("path", { d: SLIDERS })),
  );
  const strip = h("div", { class: "mj-strip" }, note, options, clock.element, ask);
  const element = h("div", { class: "mj-board mj-felt" }, cloth.element, strip, tiles);
  const [showAsk, showNote, showWatched] = [ask, note, watched].map(slot);

  /** @type {{ hand: Hand<View>, match: Match }} */
  let now;
  /** @type {"declare" | "kong" | null} The move whose tile is being chosen. */
  let choosing = null;
  let question = "";

  const isAuto = () =>
    now.hand.seat !== null && !now.hand.view.ending && now.match.seats[now.hand.seat]?.auto;
  const hasLeft = () => now.match.seats[now.hand.seat ?? -1]?.left;
  /** @param {string} type */
  const movesOf = (type) =>
    question ? now.hand.view.moves.filter((move) => (move.declare ? "declare" : move.type) === type) : [];

  /**
   * @param {Hand<View>} hand
   * @param {Match} match
   * @param {number | null} deadline
   */
  function draw(hand, match, deadline) {
    now = { hand, match };
    const { view, players, seat } = hand;
    // A declared hand's only move is made for it, without a clock.
    const isForced = seat !== null && view.seats[seat].declared && deadline === null;
    const asked =
      view.moves.length && !isAuto() && !isForced ? JSON.stringify([view.prompt, view.moves]) : "";
    if (asked !== question) {
      [question, choosing] = [asked, null];
      element.classList.remove("sending");
      if (asked) play("turn");
      if (asked) haptic(view.offer ? "warning" : "light");
    }
    element.classList.toggle("asked", asked !== "");
    [own.element.hidden, watched.hidden] = [seat === null, seat !== null];
    if (seat === null) showWatched(view.seats[0], () => concealed(view.seats[0], true));
    const progress = t("mahjong.progress", { number: hand.ordinal ?? hand.number, hands: match.hands });
    // Totals and results would give the flip away.
    const sitting = {
      view: { ...view, settlement: null, flip: null },
      standing: view.ending ? undefined : match.seats,
    };
    cloth.draw({
      ...sitting,
      players,
      seat,
      progress,
      live: true,
      open: false,
      event: null,
      animate: !reducedMotion(),
    });
    clock.set(asked ? deadline : null, match.bank);
    drawControls();
  }

  function drawControls() {
    const { view, seat } = now.hand;
    const discards = choosing === "kong" ? [] : movesOf(choosing ?? "discard");
    if (seat !== null) own.draw(view.seats[seat], discards, view.hints);
    const lifted = own.lifted();
    const playable = discards.some((move) => move.tile === lifted);
    const waits = playable ? view.hints.find((hint) => hint.discard === lifted)?.waits : undefined;
    cloth.highlight(lifted ? [lifted] : []);
    const advice = choosing === "declare" ? "declare_why" : movesOf("void").length > 0 && "choose_void";
    const hasButtons = question !== "" && buttons().length > 0;
    showNote([waits, advice, hasButtons], () =>
      waits ? waitsInFull(waits, !hasButtons) : advice && h("p", {}, t(`mahjong.${advice}`)),
    );
    const offered = [question, choosing, isAuto(), hasLeft()];
    if (hasButtons) showAsk(offered, buttons);
    else
      showAsk(
        [
          offered,
          playable,
          waits,
          view.waits,
          view.hints,
          view.passed_win,
          view.answer,
          view.turn,
          view.phase,
        ],
        () => status(playable, waits),
      );
  }

  /** @param {Move} move */
  async function send(move) {
    // It stays locked until the next question, since the answer may come before the new table does.
    if (element.classList.contains("sending")) return;
    element.classList.add("sending");
    haptic("medium");
    if (await shell.send({ type: "move", move })) element.classList.remove("sending");
  }

  /** @param {typeof choosing} next */
  function choose(next) {
    choosing = next;
    drawControls();
  }

  /** @returns {HTMLElement[]} */
  function buttons() {
    if (now.hand.view.phase === "void") return movesOf("void").map(voidButton);
    if (choosing) {
      const kongs = choosing === "kong" ? movesOf("kong") : [];
      return [
        h("p", {}, t(`mahjong.choose_${choosing}`)),
        ...kongs.map((move) => action("kong", "", () => send(move), tile(move.tile ?? null))),
        action("pass", "Escape", () => choose(null), t("mahjong.back")),
      ];
    }
    return Object.entries(KEYS).flatMap(([type, key]) => {
      const moves = movesOf(type);
      if (!moves.length) return [];
      const needsChoice = type === "declare" || (type === "kong" && moves.length > 1);
      const face = !needsChoice && moves[0].tile && tile(moves[0].tile);
      return action(
        type,
        key,
        () => (needsChoice ? choose(type) : send(moves[0])),
        t(`zhuoji.move.${type}`),
        face,
      );
    });
  }

  /** @type {(move: Move, index: number) => HTMLElement} */
  function voidButton(move, index) {
    const { hand, drawn } = now.hand.view.seats[move.seat];
    const count = [...(hand ?? []), drawn].filter((kind) => kind?.[1] === move.suit).length;
    const button = action("void", String(index + 1), () => send(move), tile(`5${move.suit}`), `×${count}`);
    button.setAttribute("aria-label", t("mahjong.void_choice", { suit: suitName(move.suit ?? ""), count }));
    return button;
  }

  /**
   * @param {boolean} playable Whether the lifted tile can be discarded.
   * @param {Wait[] | undefined} after What discarding it would leave the hand ready on.
   * @returns {Child | Child[]}
   */
  function status(playable, after) {
    const { view, players, seat } = now.hand;
    if (view.ending) return null;
    if (hasLeft()) return h("p", {}, t("mahjong.you_left"));
    if (isAuto()) {
      const takeBack = () => shell.send({ type: "auto", on: false });
      return [h("p", {}, t("mahjong.auto_on")), action("back", "B", takeBack, t("mahjong.auto_off"))];
    }
    if (question) {
      const isVoiding = view.moves.some((move) => move.tile?.[1] === view.seats[move.seat].void);
      const urge = playable ? "tap_again" : isVoiding ? "void_first" : "your_turn";
      return h("p", { class: "mj-urge" }, t(`mahjong.${urge}`), after && h("small", {}, howToWin(after)));
    }
    if (view.phase === "void") {
      const suit = view.answer?.suit;
      return h("p", {}, suit ? t("mahjong.void_named", { suit: suitName(suit) }) : t("mahjong.voiding"));
    }
    if (view.answer && view.answer.type !== "pass") {
      return h("p", {}, t("mahjong.claimed", { move: t(`zhuoji.move.${view.answer.type}`) }));
    }
    const waits = view.hints.length === 1 ? view.hints[0].waits : view.waits;
    if (waits.length) return waitsInBrief(waits, view.passed_win);
    const turn =
      view.turn !== null &&
      view.turn !== seat &&
      t("mahjong.turn_of", { name: playerName(players, view.turn) });
    return h("p", {}, seat === null && `${t("mahjong.watching")} · `, turn);
  }

  /** @param {KeyboardEvent} event */
  function onKey(event) {
    const key = event.key.length === 1 ? event.key.toUpperCase() : event.key;
    const button = [...ask.querySelectorAll("button")].find(
      (each) => each.getAttribute("aria-keyshortcuts") === key,
    );
    if (button) button.click();
    else if (key === "ArrowLeft" || key === "ArrowRight") own.step(key === "ArrowLeft" ? -1 : 1);
    else if (key === "Escape") own.lower();
    else return;
    event.preventDefault();
  }

  return { element, draw, onKey };
}

/** @type {(type: string, key: string, onclick: () => unknown, ...label: Child[]) => HTMLElement} */
const action = (type, key, onclick, ...label) =>
  h(
    "button",
    { class: `button mj-action ${type}`, "aria-keyshortcuts": key || null, title: key || null, onclick },
    ...label,
  );
