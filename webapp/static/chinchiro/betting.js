/**
 * The chips, the amount and the buttons of the betting window.
 * @import { Shell } from "../core/games.js"
 * @import { Table } from "../core/types.js"
 * @import { Action } from "./action.js"
 * @import { View } from "./types.js"
 */

import { h } from "../core/dom.js";
import { play } from "../core/sound.js";
import { haptic } from "../core/telegram.js";
import { number, t } from "../core/texts.js";
import { toast } from "../core/toast.js";
import { createActionButton } from "./action.js";

const CHIPS = [1, 5, 10, 50, 100, 500, 1000];
const CHIPS_SHOWN = 5;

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
      {
        class: "dice-chip",
        "data-chips": value,
        "aria-label": t("dice.add", { chips: value }),
        onclick: () => add(value),
      },
      value,
    ),
  );
  const [minor, major] = [createActionButton(), createActionButton("button primary")];
  const deal = createActionButton();
  const rack = h("div", { class: "dice-chips", "data-repeats": true }, chips, amount);
  const element = h(
    "div",
    { class: "dice-betting" },
    rack,
    h("div", { class: "dice-actions" }, minor.element, major.element, deal.element),
  );

  /** @param {number} value */
  function add(value) {
    play("chip");
    haptic("select");
    const [least, most] = limits();
    type(String(Math.max(least, Math.min((amountOf(amount.value) ?? 0) + value, most))));
  }

  /** The table's, or less if the banker can't cover that. */
  function limits() {
    if (!table.hand) return [0, 0];
    const { view, seat } = table.hand;
    const covered = view.bank ? view.bank.room + (view.seats[seat ?? -1]?.bet ?? 0) : view.max_bet;
    return [view.min_bet, Math.max(view.min_bet, Math.min(view.max_bet, covered))];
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
    if (!table.hand || element.hidden) {
      for (const button of [minor, major, deal]) button.set(null);
      return;
    }
    const { view, seat } = table.hand;
    const mine = seat === null ? undefined : view.seats[seat];
    const [least, most] = limits();
    const typed = amountOf(amount.value);
    const again = table.last_bet && table.last_bet >= least && table.last_bet <= most && table.last_bet;
    /** @type {(type: string) => Action} */
    const command = (type) => ({ label: t(`dice.${type}`), act: () => send({ type }) });
    const hasBets = view.seats.some((place) => place.bet);

    rack.hidden = view.bank?.seat === seat;
    if (rack.hidden) {
      for (const button of [minor, deal]) button.set(null);
      return major.set(hasBets ? command("deal") : { label: t("dice.deal") });
    }
    const shown = CHIPS.filter((value) => value <= view.max_bet).slice(-CHIPS_SHOWN);
    for (const [index, chip] of chips.entries()) chip.hidden = !shown.includes(CHIPS[index]);
    amount.placeholder = `${number(least)}–${number(most)}`;
    if (amount.value) minor.set({ label: t("dice.clear"), act: () => type(""), expected: true });
    else minor.set(mine?.bet ? command("withdraw") : null);
    deal.set(table.host && hasBets && !amount.value ? command("deal") : null);

    if (amount.value) {
      const label = typed === null ? t("dice.bet_label") : t("dice.bet", { chips: typed });
      major.set({ label, act: betTyped, expected: true });
    } else if (mine?.bet) {
      major.set(mine.rolled ? { label: t("dice.ready") } : command("roll"));
    } else if (again) {
      major.set({ label: t("dice.same_bet", { chips: again }), act: () => bet(again) });
    } else {
      major.set({ label: t("dice.bet_label") });
    }
  }

  /** @type {(next: Table<View>, shown: boolean) => void} */
  function update(next, shown) {
    table = next;
    element.hidden = !shown;
    draw();
  }

  return { element, update };
}
