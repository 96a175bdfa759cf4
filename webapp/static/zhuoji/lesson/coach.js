/**
 * The coach's panel. It has a place of its own beside the table, so it covers nothing.
 * @import { Step, Tile } from "../types.js"
 */

import { fill, h, icon, iconButton } from "../../core/dom.js";
import { t } from "../../core/texts.js";
import { tile, tileName } from "../tiles.js";

/**
 * A text in which a tile written as `[5p]` is drawn and named.
 * @param {string} text
 */
const illustrated = (text) =>
  text.split(/\[([1-9][mps])\]/).map((part, index) => {
    if (index % 2 === 0) return part;
    return h("b", { class: "lesson-named" }, h("span", { "aria-hidden": true }, tile(part)), tileName(part));
  });

/**
 * @param {number} count How many steps there are.
 * @param {Record<"back" | "next" | "restart" | "skip", () => void>} on
 */
export function createCoach(count, on) {
  const progress = h("progress", { max: count, "aria-label": t("lesson.title") });
  const words = h("div", { class: "lesson-words", "aria-live": "polite", "aria-atomic": true });
  const back = iconButton("back", t("web.back"), on.back);
  const restart = iconButton("replay", t("lesson.restart"), on.restart);
  const skip = h("button", { class: "lesson-skip", onclick: on.skip }, t("lesson.skip"));
  const next = h("button", { class: "button primary", onclick: on.next }, t("lesson.next"), icon("next"));
  const cue = h("p", { class: "lesson-cue" });
  const nav = h("nav", {}, back, restart, skip, cue, next);
  const element = h(
    "aside",
    { class: "lesson-coach", "aria-label": t("lesson.coach") },
    progress,
    words,
    nav,
  );

  /** @type {(title: string, text: string, isCorrection?: boolean) => void} */
  function speak(title, text, isCorrection = false) {
    element.classList.toggle("correcting", isCorrection);
    fill(words, h("h2", {}, title), h("p", {}, illustrated(text)));
  }

  /**
   * @param {Step | undefined} step Nothing once the lesson is over.
   * @param {number} index
   */
  function say(step, index) {
    const move = step?.move;
    progress.value = index;
    back.disabled = restart.disabled = index === 0;
    [skip.hidden, next.hidden] = [!step, !step || !!move];
    const button = move && t(`zhuoji.move.${move.type}`);
    fill(cue, button && (move.type === "discard" ? t("lesson.tap_twice") : t("lesson.tap", { button })));
    if (step) speak(t(`lesson.${step.name}`), t(`lesson.${step.name}.text`));
    else fill(words);
  }

  /** @type {(step: Step, why: string, tapped?: Tile) => void} */
  function correct({ move }, why, tapped) {
    const values = { tapped: `[${tapped}]`, tile: `[${move?.tile}]` };
    speak(t("lesson.wrong"), t(`lesson.wrong.${why}`, values), true);
  }

  function wait() {
    next.hidden = true;
    fill(cue);
    speak(t("lesson.others"), t("lesson.others.text"));
  }

  return { element, next, say, correct, wait };
}
