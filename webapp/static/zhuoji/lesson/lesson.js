/**
 * Walks through the steps: shows what leads up to each, and waits for the learner.
 * @import { Move, Step, Tile } from "../types.js"
 */

import { fill, h } from "../../core/dom.js";
import { languageChoice, muteButton } from "../../core/settings.js";
import { openSheet } from "../../core/sheet.js";
import { play } from "../../core/sound.js";
import { haptic } from "../../core/telegram.js";
import { t } from "../../core/texts.js";
import { toast } from "../../core/toast.js";
import { applyNumerals, tileName } from "../tiles.js";
import { farewell } from "./cards.js";
import { createCoach } from "./coach.js";
import { createTable } from "./table.js";

const [DISCARD_MS, DRAW_MS] = [800, 350];

/**
 * @param {Step[]} steps
 * @param {() => HTMLElement[]} waysOn Draws the last page's buttons.
 */
export function showLesson(steps, waysOn) {
  const end = steps.length;
  let [at, timer] = [0, 0];
  /** Where going back from the last page leads, so that a stray tap on Skip loses nothing. */
  let beforeEnd = end - 1;

  const table = createTable({ onTile, onMove, onOptions });
  const coach = createCoach(end, {
    back: () => jump(at === end ? beforeEnd : at - 1),
    next: () => (timer ? arrive() : advance()),
    restart: () => jump(0),
    skip: () => jump(end),
  });

  /** @param {number} index */
  function jump(index) {
    at = index;
    table.reset();
    arrive();
  }

  function advance() {
    at += 1;
    const views = [...(steps[at]?.lead_in ?? [])];
    if (views.some((view) => view.turn !== 0)) coach.wait();
    (function showNext() {
      const view = views.shift();
      if (!view) return arrive();
      table.watch(view);
      timer = setTimeout(showNext, view.offer && !view.answer ? DISCARD_MS : DRAW_MS);
    })();
  }

  function arrive() {
    clearTimeout(timer);
    timer = 0;
    // A reload comes back to this step, and a new visit starts afresh.
    history.replaceState({ step: at }, "");
    const step = steps[at];
    if (step) beforeEnd = at;
    document.body.classList.toggle("finished", !step);
    coach.say(step, at);
    const target = step ? table.show(step) : table.cover(farewell(waysOn()));
    (target ?? coach.next).focus({ preventScroll: true });
  }

  /**
   * @param {Tile} kind
   * @returns {boolean} Whether the tap may lift the tile.
   */
  function onTile(kind) {
    if (timer) return false;
    const { move, spare } = steps[at];
    if (move?.type === "discard" && move.tile === kind) {
      coach.say(steps[at], at);
      return true;
    }
    if (!move) toast(t("lesson.look", { tile: tileName(kind) }));
    else if (move.type !== "discard") correct("claim", kind);
    else correct(spare.includes(kind) ? "spare" : "useful", kind);
    return false;
  }

  /**
   * @param {Move} move
   * @returns {boolean} Whether it is the move that the lesson goes on from.
   */
  function onMove(move) {
    const wanted = steps[at].move;
    const isWanted = !timer && move.type === wanted?.type && move.tile === wanted.tile;
    if (!isWanted) correct(move.type === "pass" ? `skip_${wanted?.type}` : "only_pong");
    else advance();
    if (isWanted && move.type === "win") play("win");
    return isWanted;
  }

  /** @type {(why: string, tapped?: Tile) => void} */
  function correct(why, tapped) {
    haptic("light");
    coach.correct(steps[at], why, tapped);
  }

  function onOptions() {
    if (timer) arrive();
    openSheet(
      t("mahjong.options"),
      languageChoice(() => showLesson(steps, waysOn)),
      h("div", { class: "row" }, h("span", { class: "grow" }, t("web.mute")), muteButton()),
    );
  }

  applyNumerals();
  document.title = `${t("lesson.title")} · Oyako`;
  fill(document.body, h("h1", { class: "unseen" }, t("lesson.title")), table.element, coach.element);
  jump(Math.min(history.state?.step ?? 0, end));
}
