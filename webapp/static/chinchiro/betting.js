/**
 * The chips, the amount and the buttons of the betting window.
 * @import { Shell } from "../core/games.js"
 * @import { Table } from "../core/types.js"
 * @import { View } from "./types.js"
 */

import { h } from "../core/dom.js";
import { play } from "../core/sound.js";
import { haptic } from "../core/telegram.js";
import { number, t } from "../core/texts.js";
import { toast } from "../core/toast.js";

const CHIPS = [5, 10, 50, 100, 500];

/** @typedef {{ label: string, act?: () => unknown }} Action Without `act`, its button is disabled. */

/**
 * Reads `１００`, `$100` and `1,000` as people mean them; null for anything but a whole number.
 * @param {string} typed
 */
function amountOf(typed) {
  const digits = typed
    .normalize("NFKC")
    .replace(/^\s*[$¥]|,(?=\d{3})/g, "")
    .trim();
  return /^\d+$/.test(digits) ? Number(digits) : null;
}

/** A button that stays in place, and so keeps focus and a finger, while what it does changes. */
export function createActionButton(className = "button") {
  const element = h("button", { class: className, type: "button" });
  /** @param {Action | null} action */
  function set(action) {
    element.hidden = !action;
    element.disabled = !action?.act;
    element.textContent = action?.label ?? "";
    element.onclick = () => action?.act?.();
  }
  return { element, set };
}

/** @param {Shell["send"]} send */
export function createBetting(send) {
  /** @type {Table<View>} */
  let table;
  const amount = h("input", {
    class: "dice-amount",
    inputmode: "numeric",
    enterkeyhint: "send",
    autocomplete: "off",
    maxlength: 9,
    "aria-label": t("dice.amount"),
    oninput: draw,
    onkeydown: (event) => event.key === "Enter" && !event.isComposing && betTyped(),
  });
  const chips = CHIPS.map((value) =>
    h(
      "button",
      { class: "dice-chip", "aria-label": t("dice.add", { chips: value }), onclick: () => add(value) },
      value,
    ),
  );
  const [minor, major] = [createActionButton(), createActionButton("button primary")];
  const deal = createActionButton();
  const element = h(
    "div",
    { class: "dice-betting" },
    h("div", { class: "dice-chips" }, chips, amount),
    h("div", { class: "dice-actions" }, minor.element, major.element, deal.element),
  );

  /** @param {number} value */
  function add(value) {
    play("chip");
    haptic("select");
    type(String(Math.min((amountOf(amount.value) ?? 0) + value, table.hand?.view.max_bet ?? value)));
  }

  /** @param {string} text */
  function type(text) {
    amount.value = text;
    draw();
  }

  function betTyped() {
    const typed = amountOf(amount.value);
    if (typed === null) toast(t("dice.whole_number"));
    else bet(typed);
  }

  /** @param {number} value */
  async function bet(value) {
    const typed = amount.value;
    amount.blur();
    if (await send({ type: "bet", chips: value })) return;
    play("chip");
    haptic("light");
    if (amount.value === typed) type("");
  }

  function draw() {
    if (!table.hand) return;
    const { view, seat } = table.hand;
    const mine = seat === null ? undefined : view.seats[seat];
    const [typed, again] = [amountOf(amount.value), table.last_bet];
    /** @type {(type: string) => Action} */
    const command = (type) => ({ label: t(`dice.${type}`), act: () => send({ type }) });
    const mayDeal = table.host && view.seats.some((place) => place.bet);

    amount.placeholder = `${number(view.min_bet)}–${number(view.max_bet)}`;
    if (amount.value) minor.set({ label: t("dice.clear"), act: () => type("") });
    else minor.set(mine?.bet ? command("withdraw") : null);
    deal.set(mayDeal && !mine?.bet && !amount.value ? command("deal") : null);

    if (amount.value) {
      major.set({
        label: typed === null ? t("dice.bet_label") : t("dice.bet", { chips: typed }),
        act: betTyped,
      });
    } else if (!mine?.bet) {
      major.set(
        again
          ? { label: t("dice.same_bet", { chips: again }), act: () => bet(again) }
          : { label: t("dice.bet_label") },
      );
    } else if (mayDeal) {
      major.set(command("deal"));
    } else {
      major.set(
        mine.rolled ? { label: t("dice.ready") } : { ...command("roll"), label: t("dice.roll_early") },
      );
    }
  }

  /** @param {Table<View>} next */
  function update(next) {
    table = next;
    draw();
  }

  return { element, update };
}
