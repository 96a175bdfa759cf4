/**
 * The rule behind one payment, and its sum. Every figure is the payment's own, so it holds under any house rules.
 * @import { Child } from "../core/dom.js"
 * @import { Payment, Rules, View } from "./types.js"
 */

import { h } from "../core/dom.js";
import { number, t } from "../core/texts.js";

/** @typedef {Partial<Record<Payment["reason"], (keyof Rules)[]>>} ByReason */

/** @type {ByReason} The house rules that change what is paid for, and that no term of the sum names. */
const HOUSE_RULES = {
  flipped_chicken: ["up_and_down", "own_chicken", "inner_only"],
  hero_chicken: ["low_chickens"],
  responsibility_chicken: ["low_chickens"],
};

/** @type {ByReason} The values in the table of points that a room can set, for those not named after the reason. */
const VALUES = {
  hero_chicken: ["hero_points"],
  responsibility_chicken: ["responsibility_points"],
  flipped_chicken: ["flipped_points"],
};

/** @type {Partial<Record<Payment["reason"], string>>} What `count` counts, where it isn't tiles. */
const COUNTED = { win: "shares", dealer_streak: "repeats" };

/** @type {(name: string, figure: string, ...notes: (string | false)[]) => HTMLElement} */
const term = (name, figure, ...notes) =>
  h(
    "div",
    {},
    h(
      "dt",
      {},
      name,
      notes.map((note) => note && h("small", {}, note)),
    ),
    h("dd", {}, figure),
  );

/** @type {(payment: Payment, view: View) => HTMLElement} */
export function rule(payment, view) {
  const { reason, count, times, points } = payment;
  const houseRules = [
    ...(HOUSE_RULES[reason] ?? []).filter((name) => view.rules[name]),
    ...(reason !== "ready" && !view.ending?.winners.length ? ["collect_without_win"] : []),
  ];
  return h(
    "div",
    { class: "mj-rule" },
    h("p", {}, t(reason === "win" ? `settlement.win.${view.ending?.kind}` : `zhuoji.why.${reason}`)),
    houseRules.map((name) =>
      h("p", {}, h("b", {}, t(`rule.zhuoji.${name}`)), " · ", t(`rule.zhuoji.${name}.about`)),
    ),
    h(
      "dl",
      {},
      reason === "bid" ? bids(payment, view) : values(payment, view),
      count > 1 && term(t(`settlement.${COUNTED[reason] ?? "count"}`), `× ${count}`),
      times > 1 && term(t("rule.zhuoji.last_hand_doubles"), `× ${times}`, t("settlement.doubled")),
      term(t("settlement.payment"), `= ${number(points)}`),
    ),
  );
}

/** @type {(payment: Payment, view: View) => Child[]} */
const bids = ({ payer, payee }, { seats }) => [
  term(t("settlement.winners_bid"), `${seats[payee].bid}`),
  term(t("settlement.payers_bid"), `+ ${seats[payer].bid}`),
];

/** @type {(payment: Payment, view: View) => Child[]} */
function values({ reason, hand, bonuses, each, golden }, { rules }) {
  /** @param {string[]} names */
  const ifSet = (...names) => names.some((name) => name in rules) && t("settlement.own_value");
  const first = hand
    ? term(t(`zhuoji.hand.${hand}`), number(each), t(`settlement.hand.${hand}`), ifSet(`${hand}_points`))
    : term(
        t("settlement.each"),
        number(each),
        golden && t("settlement.golden"),
        ifSet(`${reason}_points`, ...(VALUES[reason] ?? []), ...(golden ? ["golden_times"] : [])),
      );
  const added = bonuses.map(({ name, points }) =>
    term(t(`zhuoji.bonus.${name}`), `+ ${points}`, t(`settlement.bonus.${name}`), ifSet(`${name}_points`)),
  );
  return [first, ...added];
}
