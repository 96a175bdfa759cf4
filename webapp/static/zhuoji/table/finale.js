/**
 * The end of a hand, beat by beat: the call over the open hands, the flip, the chickens, and each seat's payments.
 * @import { Child } from "../../core/dom.js"
 * @import { Player } from "../../core/types.js"
 * @import { Flip, Settlement, View } from "../types.js"
 * @import { createCloth, Sitting } from "./cloth.js"
 * @import { Step } from "./queue.js"
 */

import { h } from "../../core/dom.js";
import { play } from "../../core/sound.js";
import { playerName, signed, t, tone } from "../../core/texts.js";
import { endingText } from "../settlement.js";
import { tile } from "../tiles.js";
import { TIMES } from "./flights.js";

/** In milliseconds. Without movement there is less to watch, and the beats after the call are shown as one. */
const BEATS = { call: 1700, chickens: 1400, collecting: 1100, paying: 700, sum: 700, still: [1200, 2400] };

/**
 * @typedef {object} Stage
 * @property {ReturnType<typeof createCloth>} cloth
 * @property {(words: Child | Child[]) => void} say
 */

/**
 * The view as it was before the flip.
 * @param {View} view
 * @returns {View}
 */
export function unflipped(view) {
  const kinds = [...view.fixed_chickens, ...view.weekday_chickens];
  const discarded = view.chickens.discarded.filter((kind) => kinds.includes(kind));
  return { ...view, flip: null, wall: view.wall + Number(!!view.flip), chickens: { held: kinds, discarded } };
}

/**
 * Turns the tile, and then lights the chickens.
 * @param {Stage} stage
 * @param {Sitting} sitting
 * @returns {Step[]}
 */
export function flipSteps({ cloth, say }, sitting) {
  const { view, animate, speed = 1 } = sitting;
  const { flip } = view;
  /** @type {Step} */
  function turn() {
    cloth.draw({ ...sitting, view: { ...unflipped(view), flip }, isCounting: false });
    say(h("p", { class: "mj-urge" }, t("zhuoji.term.flip")));
    play("flip");
    return (TIMES.flip + 100) / speed;
  }
  /** @type {Step} */
  function light() {
    cloth.draw({ ...sitting, isCounting: true });
    if (flip) say(flipWords(flip));
    play(flip?.golden ? "jackpot" : "crow");
    return animate ? BEATS.chickens / speed : 0;
  }
  return flip && animate ? [turn, light] : [light];
}

/**
 * @param {Stage} stage
 * @param {Sitting} sitting With the finished hand's view.
 * @returns {Step[]}
 */
export function finaleSteps(stage, sitting) {
  const { cloth, say } = stage;
  const { view, players, animate } = sitting;
  const { ending, settlement, latest } = view;
  if (!ending || !settlement || !latest) return [];
  const isCounting = settlement.seats.some(({ collector }) => collector);
  const order = [...new Set([...ending.winners, ...settlement.seats.keys()])].sort(
    (one, other) => Number(collects(settlement, other)) - Number(collects(settlement, one)),
  );
  /** @param {number[]} counted */
  const netsOf = (counted) =>
    settlement.seats.map(({ chips }, seat) => (counted.includes(seat) ? chips : undefined));

  /** @type {Step} */
  const call = () => {
    cloth.draw({ ...sitting, view: unflipped(view) });
    const hands = new Set(ending.winners.map((seat) => t(`zhuoji.hand.${settlement.seats[seat].hand}`)));
    cloth.announce(latest, [[...hands].join(" · "), endingText(players, ending)].filter(Boolean));
    say(null);
    return animate ? BEATS.call : BEATS.still[0];
  };
  /** @type {(seat: number, index: number) => Step} */
  const count = (seat, index) => () => {
    cloth.draw({ ...sitting, isCounting, spotlight: [seat], nets: netsOf(order.slice(0, index + 1)) });
    say(bill(settlement, players, seat));
    const payments = settlement.payments.filter(({ payee }) => payee === seat);
    for (const payer of new Set(payments.map((payment) => payment.payer))) {
      cloth.pay(payer, seat, payments.find((payment) => payment.payer === payer)?.points ?? 1);
    }
    play(payments.length ? "coins" : "chip");
    return payments.length ? BEATS.collecting : BEATS.paying;
  };
  /** @type {Step} */
  const sum = () => {
    cloth.draw({ ...sitting, isCounting, nets: netsOf(order) });
    return animate ? BEATS.sum : BEATS.still[1];
  };
  return [call, ...(isCounting ? flipSteps(stage, sitting) : []), ...(animate ? order.map(count) : []), sum];
}

/** @type {(settlement: Settlement, seat: number) => boolean} */
const collects = ({ payments }, seat) => payments.some(({ payee }) => payee === seat);

/** @param {Flip} flip */
function flipWords({ tile: turned, chickens, golden, golden_chickens, wind }) {
  const outcome = wind ? "call.wind" : golden ? "call.golden" : "reason.flipped_chicken";
  return h(
    "div",
    { class: "mj-finale", role: "status" },
    h("span", {}, t("zhuoji.term.flip")),
    tile(turned),
    "→",
    chickens.map((kind) => tile(kind, golden_chickens.includes(kind) ? "lit golden" : "lit")),
    h("b", {}, t(`zhuoji.${outcome}`)),
  );
}

/** @type {(settlement: Settlement, players: Player[], seat: number) => HTMLElement} A seat's payments, in brief. */
function bill({ seats, payments }, players, seat) {
  const { lines, ready, burned } = seats[seat];
  const state = burned ? "burned" : ready ? "ready" : "not_ready";
  return h(
    "div",
    { class: "mj-brief" },
    h("bdi", {}, playerName(players, seat)),
    (state !== "ready" || !lines.length) && h("em", { class: state }, t(`zhuoji.term.${state}`)),
    lines.map(({ payment, points }) =>
      h(
        "span",
        {},
        t(`zhuoji.reason.${payments[payment].reason}`),
        " ",
        h("b", { class: tone(points) }, signed(points)),
      ),
    ),
  );
}
