/**
 * What is said aloud at a table in Guiyang, in large type.
 * @import { Happening, View } from "../types.js"
 */

import { h } from "../../core/dom.js";
import { t } from "../../core/texts.js";
import { roleOf } from "../tiles.js";
import { fitText } from "./boxes.js";

/**
 * The recording that speaks each call, if the player has one. It also chooses the call's colour.
 * @type {Record<string, string>}
 */
const VOICES = {
  declared: "declared",
  pong: "pong",
  concealed_kong: "kong",
  exposed_kong: "kong",
  added_kong: "kong",
  late_kong: "kong",
  hero_chicken: "hero_chicken",
  black_hero: "hero_chicken",
  discard: "win",
  hot_cannon: "win",
  robbed_kong: "win",
  self_draw: "self_draw",
  kong_bloom: "self_draw",
};

/** @param {string} call */
export const voiceOf = (call) => VOICES[call];

/** @param {string} call */
export const wordsOf = (call) => t(`zhuoji.call.${call}`);

/**
 * @param {View} view
 * @param {Happening} happening
 * @returns {string[]} Nothing for an ordinary discard.
 */
export function callsFor(view, { kind, seats, tile }) {
  if (kind === "deal") return [];
  /** @type {string[]} */
  const calls = kind === "discarded" ? [] : [kind];
  if (view.ending || !tile) return calls;
  const { hero, black_hero, river, melds } = view.seats[seats[0]];
  const isDiscard = kind === "discarded" || kind === "declared";
  const isClaim = kind === "pong" || kind === "exposed_kong";
  if (isDiscard && [hero, black_hero].includes(river.length - 1)) calls.push(roleOf("hero_chicken", tile));
  if (isClaim && melds.some((meld) => meld.responsibility && meld.tile === tile)) {
    calls.push(roleOf("responsibility_chicken", tile));
  }
  return calls;
}

/**
 * Shows words for a moment, in place of any before them.
 * @param {HTMLElement} over
 * @param {string} kind
 * @param {string[]} lines The first is the largest.
 * @param {number} ms
 */
export function callOut(over, kind, [first, ...rest], ms) {
  const call = h(
    "div",
    { class: `mj-call ${kind}`, "aria-hidden": true },
    h("strong", {}, first.replace(/！$/, "")),
    rest.map((line) => h("span", {}, line)),
  );
  over.replaceChildren(call);
  fitText(call);
  call.classList.add("shown");
  call.animate({ opacity: [1, 1, 0], offset: [0, 0.85, 1] }, ms).onfinish = () => call.remove();
}
