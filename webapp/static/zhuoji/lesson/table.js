/**
 * The real table and settlement, showing the script's views, with a light on what the coach speaks of.
 * @import { Shell } from "../../core/games.js"
 * @import { Hand } from "../../core/types.js"
 * @import { Match, Move, Spot, Step, Tile, View } from "../types.js"
 */

import { fill, h } from "../../core/dom.js";
import { t } from "../../core/texts.js";
import { settlement } from "../settlement.js";
import { createPlay } from "../table/play.js";
import { figure, welcome } from "./cards.js";

/** @type {Record<Spot, string>} */
const SPOTS = {
  hand: ".mj-tray",
  dealer: ".mj-badge.dealer",
  wall: ".mj-left",
  offer: ".mj-piece.offered",
  hero: ".near [data-chicken]",
  waits: ".mj-waits",
  meld: ".near .mj-melds > :last-child > *",
  pass: ".near .mj-badge.pass",
  flip: ".mj-flipped > *",
  standing: ".mj-state",
};

/** The lesson is no match: it has one hand, no totals and no clock. */
const MATCH = /** @type {Match} */ (/** @type {unknown} */ ({ hands: 1, seats: [], seat: 0, bank: 0 }));

/** The hand is short, which leaves room for larger tiles. */
const LONGEST_RIVER = 4;

/** @param {{ onTile: (kind: Tile) => boolean, onMove: (move: Move) => boolean, onOptions: () => void }} on */
export function createTable({ onTile, onMove, onOptions }) {
  const element = h("main", { class: "stage" });
  const players = [0, 1, 2, 3].map((seat) => ({ name: t(`lesson.seat.${seat}`), computer: null }));
  /** @type {Pick<Shell, "send">} */
  const shell = {
    send: async ({ move }) =>
      onMove(/** @type {Move} */ (move)) ? null : { reason: "not_on_offer", details: {} },
  };
  const newPlay = () => createPlay(shell, { openOptions: onOptions, mayLift: onTile, river: LONGEST_RIVER });
  let play = newPlay();

  /** @param {string} selector */
  const all = (selector) => [.../** @type {NodeListOf<HTMLElement>} */ (element.querySelectorAll(selector))];

  /**
   * @param {View} view
   * @param {boolean} [asks] Whether to offer the view's moves.
   */
  function watch(view, asks = false) {
    for (const card of all(".lesson-card")) card.remove();
    for (const lit of all(".pointed, .wanted")) lit.classList.remove("pointed", "wanted");
    if (!element.contains(play.element)) fill(element, play.element);
    const hand = { number: 1, players, seat: 0, view: asks ? view : { ...view, moves: [], hints: [] } };
    play.showNow({ hand: /** @type {Hand<View>} */ (hand), match: MATCH, deadline: null });
  }

  /** @param {Step} step */
  function draw({ name, screen, view, move, bill, figure: groups }) {
    if (screen === "settlement") {
      fill(element, h("div", { class: "mj-body", tabindex: 0 }, settlement(view, players, bill)));
    } else if (screen === "flip") {
      watch(view);
      play.showFlip();
    } else {
      watch(view, move !== null);
      const card = name === "welcome" ? welcome() : groups.length > 0 && figure(name, groups);
      if (card) play.element.append(card);
    }
  }

  /**
   * @param {Step} step
   * @returns {HTMLElement | undefined} What the learner is to tap, if anything.
   */
  function show(step) {
    const { move, held, spots, lines } = step;
    draw(step);
    const tiles = all(".mj-hand button").filter((button) =>
      held.some((kind) => kind === button.dataset.tile),
    );
    const rows = all(".mj-line").filter((_, index) => lines.includes(index));
    const pointed = [...spots.flatMap((spot) => all(SPOTS[spot])), ...tiles, ...rows];
    for (const part of pointed) part.classList.add("pointed");
    if (step.screen === "settlement") pointed.at(-1)?.scrollIntoView({ block: "nearest" });
    if (!move) return undefined;
    const [wanted] = move.type === "discard" ? tiles : all(`.mj-action.${move.type}`);
    wanted.classList.add("wanted");
    return wanted;
  }

  /**
   * Puts a page in the table's place.
   * @param {HTMLElement} page
   */
  function cover(page) {
    fill(element, page);
    return page;
  }

  /** After a jump, the table must not remember a move as sent. */
  function reset() {
    play.stop();
    play = newPlay();
  }

  return { element, watch, show, cover, reset };
}
