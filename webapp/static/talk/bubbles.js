/**
 * Shows what is said: in the speaker's place at the table, or over the top bar on a screen that has none.
 * @import { Said } from "./types.js"
 */

import { art, fill, h } from "../core/dom.js";
import { shownName } from "../core/names.js";
import { t } from "../core/texts.js";

const SHOWN_MS = 3500;
/** In the bar, which has room for one, while another waits. */
const HURRIED_MS = 1400;
const MOST_WAITING = 4;

/** @param {HTMLElement} root */
export function createBubbles(root) {
  const bar = h("div", { class: "talk-bar", "aria-hidden": true });
  const spoken = h("p", { class: "unseen", "aria-live": "polite" });
  root.append(bar, spoken);
  /** @type {HTMLElement[]} The first is on show. */
  const waiting = [];
  let timer = 0;

  function showNext() {
    const [bubble] = waiting;
    fill(bar, bubble);
    if (bubble) timer = setTimeout(dismiss, waiting.length > 1 ? HURRIED_MS : SHOWN_MS);
  }

  function dismiss() {
    waiting.shift();
    showNext();
  }

  /** @param {HTMLElement} bubble */
  function showInBar(bubble) {
    if (waiting.length > MOST_WAITING) return;
    waiting.push(bubble);
    if (waiting.length === 1) showNext();
    if (waiting.length !== 2) return;
    clearTimeout(timer);
    timer = setTimeout(dismiss, HURRIED_MS);
  }

  /** @type {(person: string, content: Element, isEmote: boolean) => boolean} Says whether there was room. */
  function showAtSeat(person, content, isEmote) {
    const [place, face] = [".speech", ".avatar"].map((part) =>
      root.querySelector(`.stage ${part}[data-person="${person}"]`),
    );
    if (!place || !face) return false;
    const [parent, kind] = isEmote ? [face, "talk-mask"] : [place, "talk-bubble"];
    const element = h("span", { class: kind, "aria-hidden": true }, content);
    parent.querySelector(`.${kind}`)?.remove();
    parent.append(element);
    // In large text a phrase outgrows its place, and would cover tiles.
    if (!isEmote && element.offsetHeight > place.clientHeight) element.remove();
    setTimeout(() => element.remove(), SHOWN_MS);
    return element.isConnected;
  }

  /** @type {(said: Said, isEmote: boolean, face: HTMLElement) => void} */
  return function show(said, isEmote, face) {
    const [name, words] = [shownName(said.name), t(`talk.${isEmote ? "emote" : "line"}.${said.line}`)];
    spoken.textContent = t("talk.said", { name, line: words });
    const content = isEmote ? art("emotes", said.line, "talk-emote") : h("span", {}, words);
    if (showAtSeat(said.person, content, isEmote)) return;
    const text = h("span", { class: "talk-words" }, h("bdi", {}, name), !isEmote && content);
    showInBar(h("p", { class: "talk-bubble" }, face, text, isEmote && content));
  };
}
