/**
 * The share sheet.
 * @import { Replay } from "../core/types.js"
 */

import { h, icon } from "../core/dom.js";
import { openSheet } from "../core/sheet.js";
import { shareInTelegram } from "../core/telegram.js";
import { t } from "../core/texts.js";
import { toast } from "../core/toast.js";

/** @typedef {{ link: string, step?: number, seat?: number }} Address */
/** @typedef {(address: Address) => Promise<string | null>} Prepare Asks the bot for a message to share. */

/**
 * Built from its parts, because the Mini App's own address is a credential.
 * @param {Address} address
 */
export function urlOf({ link, step, seat }) {
  const url = new URL(`/r/${link}`, location.origin);
  if (step !== undefined) url.searchParams.set("step", String(step));
  if (seat !== undefined) url.searchParams.set("seat", String(seat));
  return url.href;
}

/**
 * @param {Replay} replay
 * @param {{ step: number, seat?: number, opening: number } | null} moment Where the viewer stands and where it
 *   opens by itself, if the person may link to a step.
 * @param {Prepare} [prepare]
 */
export function openShare(replay, moment, prepare) {
  const nameless = replay.link === replay.anonymous;
  const inside = moment !== null && moment.step > moment.opening && moment.step < replay.frames.length;
  const fromHere = h("input", { type: "checkbox", checked: inside, onchange: draw });
  const hideNames = h("input", { type: "checkbox", checked: nameless, disabled: nameless, onchange: draw });
  const shown = h("p", { class: "code" });
  const text = t("share.text", { game: t(`game.${replay.opened.game}`) });

  /** @returns {Address} */
  const address = () => ({
    link: hideNames.checked ? replay.anonymous : replay.link,
    step: fromHere.checked ? moment?.step : undefined,
    seat: moment?.seat,
  });

  function draw() {
    shown.textContent = urlOf(address());
  }

  async function copy() {
    try {
      await navigator.clipboard.writeText(urlOf(address()));
      toast(t("share.copied"));
    } catch {
      getSelection()?.selectAllChildren(shown);
      toast(t("share.copy_by_hand"));
    }
  }

  const send = () => shareInTelegram(urlOf(address()), text, prepare && (() => prepare(address())));
  // Closing the system's sheet without choosing rejects too.
  const elsewhere = () => navigator.share({ text, url: urlOf(address()) }).catch(() => {});

  /** @type {(label: string, box: HTMLElement) => HTMLElement} */
  const option = (label, box) => h("label", { class: "row" }, h("span", { class: "grow" }, label), box);

  draw();
  openSheet(
    t("share.title"),
    h(
      "div",
      {},
      moment && option(t("share.from_step", { step: moment.step }), fromHere),
      option(t("share.hide_names"), hideNames),
    ),
    shown,
    h("button", { class: "button primary", onclick: send }, icon("send"), t("share.telegram")),
    h("button", { class: "button", onclick: copy }, icon("copy"), t("share.copy")),
    "share" in navigator &&
      h("button", { class: "button", onclick: elsewhere }, icon("share"), t("share.elsewhere")),
  );
}
