/**
 * Asks before somebody leaves a table that goes on without them.
 * @import { Leaving, Shell } from "../core/games.js"
 */

import { h } from "../core/dom.js";
import { closeSheet, openSheet } from "../core/sheet.js";
import { confirmClosing } from "../core/telegram.js";
import { t } from "../core/texts.js";

/** @type {(label: string, look: string, action?: () => unknown) => HTMLElement} */
function choice(label, look, action) {
  function onclick() {
    closeSheet();
    action?.();
  }
  return h("button", { class: `button ${look}`, onclick }, label);
}

/**
 * @param {Shell["send"]} send
 * @param {AbortSignal} signal The end of the page.
 */
export function createExits(send, signal) {
  /** @type {Leaving | null} */
  let leaving = null;

  /** @type {(title: string, warning: string, ...choices: (HTMLElement | null)[]) => void} */
  function ask(title, warning, ...choices) {
    openSheet(t(title), h("p", {}, warning), choice(t("leaving.stay"), "primary"), choices);
  }

  /** @param {() => void} go Leads to another page, and keeps the seat. */
  function stepAway(go) {
    if (!leaving) return go();
    const { away, cover } = leaving;
    ask(
      "leaving.away.title",
      away,
      cover && choice(cover.label, "", async () => (await send(cover.command)) || go()),
      choice(t("leaving.away"), "danger", go),
    );
  }

  /** @param {() => void} go Leads to a page that is there to be looked at between hands. */
  const lookAway = (go) => (leaving?.inHand ? stepAway(go) : go());

  /** @param {() => void} leave Gives up the seat. */
  function giveUpSeat(leave) {
    if (leaving) ask("leaving.leave.title", leaving.leave, choice(t("web.leave_table"), "danger", leave));
    else leave();
  }

  /** @param {Leaving | null} next */
  function update(next) {
    if ((next === null) !== (leaving === null)) confirmClosing(next !== null);
    leaving = next;
  }

  /** @param {MouseEvent} event */
  function onLink(event) {
    const link = event.target instanceof Element && event.target.closest('a[href^="/"]');
    if (!(link instanceof HTMLAnchorElement && leaving?.inHand)) return;
    event.preventDefault();
    stepAway(() => location.assign(link.href));
  }

  document.addEventListener("click", onLink, { signal });
  signal.addEventListener("abort", () => update(null));
  return { update, stepAway, lookAway, giveUpSeat };
}
