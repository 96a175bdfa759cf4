/**
 * The box that a bet is typed into. It reads plain digits itself and asks the server about anything else, such as
 * `1k`, `一百` or `max`, so that the box and /bet have one reader.
 * @import { Shell } from "../core/games.js"
 * @import { Amount } from "../core/types.js"
 */

import { explain, Refused } from "../core/api.js";
import { h } from "../core/dom.js";
import { t } from "../core/texts.js";

/** The pause in typing after which the server is asked. */
const PAUSE_MS = 150;

/**
 * @param {Shell["call"]} call
 * @param {{ onChange: () => void, onEnter: () => void }} listeners `onChange` is told of a new text or amount.
 */
export function createAmountBox(call, { onChange, onEnter }) {
  /** @type {{ text: string, amount: Amount } | undefined} The server's last answer. */
  let answered;
  let timer = 0;
  const element = h("input", {
    class: "dice-amount",
    inputmode: "numeric",
    enterkeyhint: "send",
    autocomplete: "off",
    maxlength: 32,
    "aria-label": t("dice.amount"),
    oninput() {
      clearTimeout(timer);
      if (element.value) timer = setTimeout(read, PAUSE_MS);
      onChange();
    },
    onkeydown: (event) => event.key === "Enter" && !event.isComposing && onEnter(),
  });

  /** @returns {Amount | undefined} What the text now in the box means, if that is known. */
  function amount() {
    if (/^\d{1,9}$/.test(element.value)) return { chips: Number(element.value) };
    return answered?.text === element.value ? answered.amount : undefined;
  }

  /** @returns {Promise<string | undefined>} Why the text couldn't be read, if it couldn't. */
  async function read() {
    clearTimeout(timer);
    const text = element.value;
    if (amount()) return undefined;
    if (!text) return t("dice.whole_number");
    try {
      const answer = await call("/api/amount", { text });
      if (text === element.value) {
        answered = { text, amount: answer };
        onChange();
      }
      return undefined;
    } catch (error) {
      const isUnreadable = error instanceof Refused && error.refusal.reason.startsWith("amount_");
      return isUnreadable ? t("dice.whole_number") : explain(error);
    }
  }

  /** @param {string} text */
  function set(text) {
    element.value = text;
    onChange();
  }

  return { element, amount, read, set, text: () => element.value };
}
