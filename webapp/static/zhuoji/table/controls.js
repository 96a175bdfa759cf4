/**
 * The player's side of a live table: their hand, the strip, the clock and the switches.
 * @import { Child } from "../../core/dom.js"
 * @import { Player } from "../../core/types.js"
 * @import { Chair, Move, Tile, View } from "../types.js"
 * @import { createCloth } from "./cloth.js"
 * @import { Asked } from "./hand.js"
 * @import { Question } from "./question.js"
 */

import { h } from "../../core/dom.js";
import { play } from "../../core/sound.js";
import { haptic } from "../../core/telegram.js";
import { t } from "../../core/texts.js";
import { fitText, putAt } from "./boxes.js";
import { createClock } from "./clock.js";
import { createHand } from "./hand.js";
import { movesOf, questionOf, remark } from "./question.js";
import { action, createStrip } from "./strip.js";
import { createSwitches } from "./switches.js";

/**
 * @typedef {object} Turn
 * @property {View} view Its `moves` are those that the player is asked to choose from.
 * @property {Player[]} players
 * @property {Chair} [chair] Theirs.
 * @property {number | null} deadline
 * @property {number} bank
 */

/**
 * @typedef {object} Listeners
 * @property {(move: Move, discarded?: number) => void} send With the id of the tile that was put down.
 * @property {() => void} takeBack Ends autoplay.
 * @property {() => void} openOptions
 * @property {(kind: Tile) => boolean} mayLift
 */

/** A switch answers after this long, so that the player sees the tile. */
const AUTOMATIC_MS = 600;

/**
 * @param {ReturnType<typeof createCloth>} cloth
 * @param {Listeners} on
 */
export function createControls(cloth, on) {
  const [strip, clock, switches] = [createStrip(on.openOptions), createClock(), createSwitches(answerSoon)];
  const hand = createHand({
    discard({ id, kind }) {
      const move = discards().find(({ tile }) => tile === kind);
      if (move) on.send(move, id);
    },
    choose: drawQuestion,
    mayLift: on.mayLift,
  });
  cloth.dial.append(clock.element);
  // It has no listener of its own: a tap anywhere on the table skips the end of a hand.
  const skip = h("div", { class: "mj-switches mj-skip" }, h("button", {}, t("table.skip")));
  cloth.element.append(...strip.elements, hand.element, switches.element, skip);

  /** @type {Turn | undefined} */
  let turn;
  /** @type {"declare" | "kong" | null} The move whose tile is being chosen. */
  let choosing = null;
  let [question, timer] = ["", 0];

  const discards = () => (turn && choosing !== "kong" ? movesOf(turn.view, choosing ?? "discard") : []);

  /** @param {Turn} next */
  function draw(next) {
    turn = next;
    const { view, chair, deadline, bank } = next;
    const asked = view.moves.length ? JSON.stringify([view.prompt, view.moves]) : "";
    const isNew = asked !== question;
    if (isNew) [question, choosing] = [asked, null];
    cloth.element.classList.toggle("asked", asked !== "");
    switches.element.hidden = !chair || chair.auto || chair.left || view.ending !== null;
    clock.set(asked ? deadline : null, bank);
    drawHand();
    if (!isNew) return;
    // A tile that was lifted before the turn came must not go with a single tap.
    hand.lower();
    answerSoon();
    if (!asked || switches.answer(view)) return;
    play("turn");
    haptic(view.offer ? "warning" : "light");
  }

  function answerSoon() {
    clearTimeout(timer);
    const move = turn && !switches.element.hidden && switches.answer(turn.view);
    if (move) timer = setTimeout(() => on.send(move), AUTOMATIC_MS);
  }

  /** @type {(view: View) => Asked | null} */
  function askedOfHand(view) {
    const [give] = movesOf(view, "give");
    if (give) return { allows: ({ zone }) => zone === "hand", hints: [], picks: give.tiles?.length };
    const allowed = discards().map(({ tile }) => tile);
    return allowed.length
      ? { allows: ({ kind }) => !!kind && allowed.includes(kind), hints: view.hints }
      : null;
  }

  function drawHand() {
    if (!turn) return;
    const { view } = turn;
    const held = view.seat === null || view.ending ? [] : cloth.hand();
    hand.draw(held, askedOfHand(view));
    const received = [...view.received];
    for (const { element, piece } of held.reverse()) {
      const at = piece.kind && piece.zone === "hand" ? received.indexOf(piece.kind) : -1;
      element.classList.toggle("received", at >= 0 && received.splice(at, 1).length > 0);
    }
    drawQuestion();
  }

  function drawQuestion() {
    if (!turn || turn.view.ending) return cloth.light(null);
    const { view, players, chair } = turn;
    const chosen = hand.chosen()?.kind ?? undefined;
    const lifted = hand.lifted().map(({ kind }) => /** @type {Tile} */ (kind));
    cloth.light(chosen ?? (view.moves.length ? view.offer?.tile : null));
    const { words, buttons, advice } =
      away(chair) ?? questionOf({ view, players, choosing, chosen, lifted, send: on.send, choose });
    strip.draw(words, buttons ?? [], [question, lifted.length > 1 && lifted]);
    strip.advise(advice ?? false);
  }

  /** @type {(chair: Chair | undefined) => Question | undefined} */
  function away(chair) {
    if (chair?.left) return { words: remark(t("mahjong.you_left")) };
    if (!chair?.auto) return undefined;
    return {
      words: remark(t("mahjong.auto_on")),
      buttons: [action("back", "B", on.takeBack, t("mahjong.auto_off"))],
    };
  }

  /** @param {typeof choosing} next */
  function choose(next) {
    choosing = next;
    drawHand();
  }

  function arrange() {
    const regions = cloth.regions();
    strip.arrange(regions);
    for (const part of [switches.element, skip]) putAt(part, regions.switches);
    fitText(switches.element);
    drawHand();
  }

  /** @param {KeyboardEvent} event */
  function onKey(event) {
    const key = event.key.length === 1 ? event.key.toUpperCase() : event.key;
    const button = [...cloth.element.querySelectorAll("button")].find(
      (each) => each.getAttribute("aria-keyshortcuts") === key && each.offsetParent,
    );
    if (button) button.click();
    else if (key === "ArrowLeft" || key === "ArrowRight") hand.step(key === "ArrowLeft" ? -1 : 1);
    else if (key === "Escape") hand.lower();
    else return;
    event.preventDefault();
  }

  /** @param {Child | Child[]} words */
  function say(words) {
    strip.draw(words, [], "");
    strip.advise(false);
  }

  return { draw, arrange, say, onKey, stop: () => clearTimeout(timer) };
}
