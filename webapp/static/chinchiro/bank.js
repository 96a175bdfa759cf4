/**
 * The traditional deal's row: who banks, and the buttons that take or pass the bank.
 * @import { Shell } from "../core/games.js"
 * @import { Table } from "../core/types.js"
 * @import { View } from "./types.js"
 */

import { h } from "../core/dom.js";
import { shownName } from "../core/names.js";
import { playerName, t } from "../core/texts.js";
import { createActionButton } from "./action.js";

/** @param {Shell["send"]} send */
export function createBank(send) {
  const words = h("p", { class: "grow hint" });
  const [pass, take] = [createActionButton("button small"), createActionButton("button small primary")];
  const element = h("div", { class: "dice-bank" }, words, pass.element, take.element);

  /**
   * @param {Table<View>} table
   * @param {boolean} betting
   */
  function update({ hand, bank_offer: offer }, betting) {
    element.hidden = !hand?.view.traditional;
    if (!hand) return;
    const { bank } = hand.view;
    const isMine = bank?.seat === hand.seat;
    /** @param {string} type */
    const command = (type) => ({ label: t(`dice.${type}`), act: () => send({ type }) });
    const label = t("dice.bank", { chips: offer?.chips });
    take.set(betting && offer?.yours ? { ...command("bank"), label } : null);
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
