/**
 * What is said aloud at a table in Guiyang, and the sound and motion that go with it.
 * @import { Happening, View } from "./types.js"
 */

import { h } from "../core/dom.js";
import { play } from "../core/sound.js";
import { t } from "../core/texts.js";
import { roleOf } from "./tiles.js";

const CALL_MS = 1500;

/**
 * @param {View} view
 * @param {Happening} happening
 * @returns {string[]} Nothing for an ordinary discard.
 */
export function calls(view, { kind, seats, tile }) {
  if (kind === "deal") return [];
  /** @type {string[]} */
  const names = kind === "discarded" ? [] : [kind];
  if (!view.ending && tile) {
    const { hero, black_hero, river, melds } = view.seats[seats[0]];
    const isDiscard = kind === "discarded" || kind === "declared";
    const isClaim = kind === "pong" || kind === "exposed_kong";
    if (isDiscard && [hero, black_hero].includes(river.length - 1)) names.push(roleOf("hero_chicken", tile));
    if (isClaim && melds.some((meld) => meld.responsibility && meld.tile === tile)) {
      names.push(roleOf("responsibility_chicken", tile));
    }
  }
  return names.map((name) => t(`zhuoji.call.${name}`));
}

/**
 * @param {HTMLElement} over
 * @param {string[]} words
 * @param {number} speed
 */
export function callOut(over, words, speed) {
  const lines = words.map((line) => h("span", {}, line));
  const bubble = h("div", { class: "mj-call", "aria-hidden": true }, lines);
  over.querySelector(".mj-call")?.remove();
  over.append(bubble);
  setTimeout(() => bubble.remove(), CALL_MS / speed);
  play("claim");
}

/**
 * Flies a tile to where it now lies.
 * @param {Element} tile
 * @param {Element} from
 * @param {number} speed
 */
export function fly(tile, from, speed) {
  const [start, end] = [from.getBoundingClientRect(), tile.getBoundingClientRect()];
  const translate = `${start.x + start.width / 2 - end.x}px ${start.y + start.height / 2 - end.y}px`;
  tile.animate([{ translate, scale: 1.7, zIndex: 2, offset: 0 }], {
    duration: 220 / speed,
    easing: "ease-out",
  });
}
