/**
 * The traditional deal's row: who banks, and the buttons that take or pass the bank.
 * @import { Shell } from "../core/games.js"
 * @import { Table, View } from "./types.js"
 */

import { h } from "../core/dom.js";
import { shownName } from "../core/names.js";
import { playerName, t } from "../core/texts.js";
import { createActionButton } from "./action.js";

/**
 * @param {Shell["send"]} send
 * @param {() => void} showResult
 */
export function createBank(send, showResult) {
  const words = h("p", { class: "grow hint" });
  const [pass, take] = [createActionButton("button small"), createActionButton("button small primary")];
  const element = h("div", { class: "dice-bank" }, words, pass.element, take.element);

  /**
   * @param {Table} table
   * @param {boolean} betting
   * @param {boolean} owesResult The person's dice are still being shown, and the bank's size would give them away.
   */
  function update({ hand, bank_offer: offer }, betting, owesResult) {
    element.hidden = !hand?.view.traditional;
    if (!hand) return;
    const { bank } = hand.view;
    const isMine = bank?.seat === hand.seat;
    /** @param {string} type */
    const command = (type) => ({ label: t(`dice.${type}`), act: () => send({ type }) });
    if (!betting || !offer?.yours) take.set(null);
    else if (owesResult) take.set({ label: t("dice.bank_soon"), act: showResult });
    else take.set({ ...command("bank"), label: t("dice.bank", { chips: offer.chips }) });
    pass.set(betting && (isMine || (offer?.yours && offer.name !== null)) ? command("pass_bank") : null);
    if (!betting) words.textContent = "";
    else if (bank) {
      const values = { name: playerName(hand.players, bank.seat), chips: bank.room };
      words.textContent = t(isMine ? "dice.bank.yours" : "dice.bank.taken", values);
    } else if (!offer?.name) words.textContent = t("dice.bank.house");
    else
      words.textContent = t(offer.yours ? "dice.bank.your_turn" : "dice.bank.offered", {
        name: shownName(offer.name) ?? t("web.somebody"),
      });
  }

  return { element, update };
}
