/**
 * The end of a hand, told for a newcomer: who won, the flip, and each seat's bill line by line.
 * @import { Player } from "../core/types.js"
 * @import { Ending, Flip, Line, Payment, Settlement, View } from "./types.js"
 */

import { fill, h } from "../core/dom.js";
import { number, playerName, signed, t, tone } from "../core/texts.js";
import { concealed, meld, tile } from "./tiles.js";

/** @type {(players: Player[], seats: number[]) => string} */
export const names = (players, seats) => seats.map((seat) => playerName(players, seat)).join(t("web.comma"));

/**
 * @param {Player[]} players
 * @param {{ winners?: number[], giver?: number | null }} ending
 */
export function endingText(players, { winners = [], giver = null }) {
  if (!winners.length) return t("mahjong.wall_empty");
  const name = names(players, winners);
  return giver === null
    ? t("mahjong.won", { name })
    : t("mahjong.won_from", { name, giver: playerName(players, giver) });
}

/** @param {number} chips */
const inChips = (chips) => t("mahjong.chips", { chips: signed(chips), count: Math.abs(chips) });

/** @param {Flip} flip */
export function flipped({ tile: turned, chickens, golden, golden_chickens, wind }) {
  const outcome = wind ? "call.wind" : golden ? "call.golden" : "reason.flipped_chicken";
  return h(
    "div",
    { class: "mj-flip" },
    h("span", {}, t("mahjong.turned")),
    tile(turned, "mj-turning"),
    h("span", { class: "mj-then" }, "→ ", t(`zhuoji.${outcome}`)),
    h(
      "span",
      { class: "mj-then" },
      chickens.map((kind) => tile(kind, golden_chickens.includes(kind) ? "lit golden" : "lit")),
      wind && t("zhuoji.term.wind"),
    ),
  );
}

/**
 * @param {View} view
 * @param {Player[]} players
 * @param {number | null} viewer Whose bill is open at first.
 */
export function settlement(view, players, viewer) {
  const { ending, flip, settlement: settled } = view;
  if (!ending || !settled) return h("p", { class: "hint" }, t("mahjong.cancelled"));
  const bill = h("div", { class: "mj-bill card" });
  const tabs = settled.seats.map(({ points, chips }, seat) =>
    h(
      "button",
      { onclick: () => open(seat) },
      h("bdi", {}, playerName(players, seat)),
      h("b", { class: tone(points) }, signed(points)),
      h("small", {}, inChips(chips)),
    ),
  );
  /** @param {number} seat */
  const open = (seat) => {
    for (const [index, tab] of tabs.entries()) tab.setAttribute("aria-pressed", String(index === seat));
    fill(bill, billOf(view, settled, players, seat));
  };
  open(viewer ?? ending.winners[0] ?? 0);
  return h(
    "div",
    { class: "mj-settlement" },
    h("header", { class: "mj-felt" }, headline(view, ending, settled, players), flip && flipped(flip)),
    h("div", { class: "mj-totals" }, tabs),
    bill,
  );
}

/** @type {(view: View, seat: number) => HTMLElement} */
const rack = ({ seats }, seat) =>
  h("div", { class: "mj-rack" }, concealed(seats[seat], true), seats[seat].melds.map(meld));

/** @type {(view: View, ending: Ending, settled: Settlement, players: Player[]) => HTMLElement} */
function headline(view, ending, settled, players) {
  const hands = new Set(ending.winners.map((seat) => t(`zhuoji.hand.${settled.seats[seat].hand}`)));
  return h(
    "div",
    {},
    h("h2", {}, [t(`zhuoji.end.${ending.kind}`), ...hands].join(" · ")),
    h("p", {}, endingText(players, ending)),
    ending.winners.map((seat) => rack(view, seat)),
  );
}

/** @type {(view: View, settled: Settlement, players: Player[], seat: number) => (HTMLElement | false)[]} */
function billOf(view, settled, players, seat) {
  const { hand, ready, waits, burned, collector, lines, capped, points, chips } = settled.seats[seat];
  const state = burned ? "burned" : ready ? "ready" : "not_ready";
  const explained = new Set();
  return [
    !hand && rack(view, seat),
    h(
      "p",
      { class: "mj-state" },
      h("b", {}, t(hand ? "mahjong.winner" : `zhuoji.term.${state}`)),
      !hand && waits.map((kind) => tile(kind)),
      !!view.ending?.winners.length &&
        h("span", { class: "hint" }, t(`mahjong.state.${collector ? "collector" : state}`)),
    ),
    ...lines.map((line) => {
      const payment = settled.payments[line.payment];
      const isFirst = !explained.has(payment.reason);
      explained.add(payment.reason);
      return row(line, payment, players, isFirst);
    }),
    h(
      "p",
      { class: "row" },
      h(
        "span",
        { class: "grow hint" },
        t(capped ? "mahjong.total_capped" : "mahjong.total", {
          rate: t("mahjong.rate", { count: view.stake }),
          chips: inChips(chips),
        }),
      ),
      h("b", { class: tone(points) }, signed(points)),
    ),
  ];
}

/** @type {(line: Line, payment: Payment, players: Player[], explain: boolean) => HTMLElement} */
function row({ others, points }, payment, players, explain) {
  const { reason, golden } = payment;
  const howMany = others.length === 1 ? "one" : others.length === players.length - 1 ? "all" : "some";
  const direction = `mahjong.${points < 0 ? "to" : "from"}_${howMany}`;
  return h(
    "div",
    { class: "row" },
    tile(payment.tile, golden ? "lit golden" : ""),
    h(
      "div",
      { class: "grow" },
      h("b", {}, t(`zhuoji.reason.${reason}`), golden && ` · ${t("zhuoji.term.golden")}`),
      " ",
      working(payment),
      h("p", {}, t(direction, { count: payment.points, names: names(players, others) })),
      explain && h("p", { class: "hint" }, t(`zhuoji.why.${reason}`)),
    ),
    h("b", { class: tone(points) }, signed(points)),
  );
}

/**
 * How one payment comes about, such as "(Plain hand 1 + Robbed kong 1) × 3".
 * @param {Payment} payment
 */
function working({ hand, each, bonuses, count }) {
  const parts = [
    hand ? `${t(`zhuoji.hand.${hand}`)} ${each}` : number(each),
    ...bonuses.map(({ name, points }) => `${t(`zhuoji.bonus.${name}`)} ${points}`),
  ].join(" + ");
  if (count > 1) return `${bonuses.length ? `(${parts})` : parts} × ${count}`;
  return hand || bonuses.length ? parts : "";
}
