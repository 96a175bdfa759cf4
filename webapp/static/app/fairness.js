/**
 * The device's part in a fair hand: it keeps the commitment, and adds randomness that the house can't foresee.
 * @import { Refusal } from "../core/api.js"
 * @import { Hand, Table } from "../core/types.js"
 */

import { h } from "../core/dom.js";
import { keepCommitment, keepEntropy, kept } from "../core/kept.js";
import { openSheet } from "../core/sheet.js";
import { t } from "../core/texts.js";
import { randomText } from "./socket.js";

/**
 * @param {(message: object) => Promise<Refusal | null>} send
 * @returns {(hand: Hand) => Promise<void>} To call with every update of the running hand.
 */
export function createWitness(send) {
  let offeredTo = "";
  return async (hand) => {
    keepCommitment(hand.id, hand.commitment);
    if (!hand.entry_open || hand.seat === null || offeredTo === hand.id) return;
    offeredTo = hand.id;
    if (kept(hand.id)?.entropy.some((text) => hand.entropy.includes(text))) return;
    const text = randomText();
    if (!(await send({ hand: hand.id, command: { type: "entropy", text } }))) keepEntropy(hand.id, text);
  };
}

/** @param {Table} table */
export function openFairness({ hand, last }) {
  const shown = hand ?? last;
  const first = shown && kept(shown.id)?.commitment;
  openSheet(
    t("web.fair"),
    h("p", {}, t("web.fair_note")),
    shown && [
      h("h3", { class: "hint" }, t("web.commitment", { number: shown.number })),
      h("p", { class: "code" }, first ?? shown.commitment),
      first && first !== shown.commitment && h("p", { class: "loss" }, t("web.commitment_changed")),
      h("h3", { class: "hint" }, t("web.entropy")),
      ...shown.entropy.map((text) => h("p", { class: "code" }, text)),
      !shown.entropy.length && h("p", {}, t(shown.entry_open ? "web.entropy_soon" : "web.entropy_none")),
    ],
    last?.link && h("a", { class: "button", href: `/verify?link=${last.link}` }, t("web.verify_last")),
  );
}
