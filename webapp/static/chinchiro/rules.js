/**
 * The chapters of Chinchiro's rules.
 * @import { Book } from "../rules/types.js"
 * @import { Chance, Dice, DiceHand } from "./types.js"
 */

import { art, h, loadStyles } from "../core/dom.js";
import { number, signed, t, tone } from "../core/texts.js";
import { chapter, entry, paragraph, styles } from "../rules/parts.js";

export const ready = Promise.all([styles, loadStyles("/static/chinchiro/rules.css")]);

/** @type {Record<string, number[]>} */
const EXAMPLES = { pinzoro: [1, 1, 1], shigoro: [4, 5, 6], no_hand: [1, 4, 6], hifumi: [1, 2, 3] };

/** @param {string} hand */
function exampleOf(hand) {
  const [family, face] = [familyOf(hand), Number(hand.at(-1))];
  const pair = family === "triple" ? face : face === 2 ? 3 : 2;
  return EXAMPLES[hand] ?? [pair, pair, face];
}

/** @param {string} hand */
const familyOf = (hand) => hand.replace(/_\d$/, "");

/** @param {number[]} faces */
const dice = (faces) =>
  h(
    "span",
    { class: "rules-dice", role: "img", "aria-label": faces.join(" ") },
    faces.map((face) => art("dice", `die-${face}`)),
  );

/** @param {Chance} chance */
const percent = (chance) => `${chance.percent.toFixed(2).replace("-", "−")}%`;

export const emblem = () => [4, 5, 6].map((face) => art("dice", `die-${face}`, "rules-emblem-die"));

/**
 * @param {Book<Dice>} book
 * @param {Book<Dice>} standard
 */
export function chapters({ rules, differences, values }, standard) {
  const limits = { players: values.players, least: Number(rules.min_bet), most: Number(rules.max_bet) };
  const multiplies = rules.hifumi_multiplies && !rules.traditional;
  return [
    chapter(
      t("rules.chinchiro.round"),
      h(
        "div",
        { class: "rules-steps" },
        paragraph("rules.chinchiro.bet", limits, differences.min_bet ?? differences.max_bet),
        paragraph(
          `rules.chinchiro.${rules.traditional ? "banker_first" : "dealer_first"}`,
          {},
          rules.traditional,
        ),
        paragraph("rules.chinchiro.turn"),
        paragraph("rules.chinchiro.settle"),
      ),
      paragraph(
        `rules.chinchiro.${rules.spill_percent ? "spill" : "no_spill"}`,
        { percent: Number(rules.spill_percent) },
        "spill_percent" in differences,
      ),
    ),
    chapter(t("rules.chinchiro.hands"), handRows(values)),
    chapter(
      t("rules.chinchiro.payouts"),
      paragraph(`rules.chinchiro.${multiplies ? "product" : "larger"}`, {}, multiplies),
      paragraph("rules.chinchiro.tie"),
      paragraph(
        "rules.chinchiro.hold",
        { times: values.hold_times },
        values.hold_times !== standard.values.hold_times,
      ),
    ),
    rules.traditional === true &&
      chapter(
        t("rules.chinchiro.bank"),
        paragraph("rules.chinchiro.bank_turns", {}, true),
        paragraph("rules.chinchiro.at_once", {}, true),
        h("div", {}, families(values.hands.filter((hand) => hand.at_once !== null)).map(atOnceRow)),
      ),
    chapter(t("rules.chinchiro.odds"), odds(values)),
  ];
}

/** @param {DiceHand[]} hands Gathers those that differ only in a face, and pay alike. */
function families(hands) {
  /** @type {Map<string, DiceHand[]>} */
  const gathered = new Map();
  for (const hand of hands) {
    const key = [familyOf(hand.hand), hand.wins, hand.at_once].join();
    gathered.set(key, [...(gathered.get(key) ?? []), hand]);
  }
  return [...gathered.values()];
}

/** @param {DiceHand[]} family */
function familyName(family) {
  const [best, worst] = [family[0].hand, family[family.length - 1].hand];
  if (best === worst) return t(`chinchiro.hand.${best}`);
  return t(`rules.chinchiro.${familyOf(best)}s`, { best: best.at(-1), worst: worst.at(-1) });
}

/** @param {Dice} values */
export const handRows = ({ hands }) =>
  h(
    "div",
    {},
    families(hands.map((hand) => ({ ...hand, at_once: null }))).map((family) => {
      const [{ hand, wins, loses, chance }] = family;
      const worth = loses > 1 ? t("dice.loses", { times: loses }) : t("dice.wins", { times: wins });
      const often =
        family.length > 1 ? t("rules.chinchiro.each", { chance: percent(chance) }) : percent(chance);
      return entry({
        before: dice(exampleOf(hand)),
        name: familyName(family),
        about: t(`rules.chinchiro.about.${familyOf(hand)}`),
        value: [worth, h("small", { class: "hint" }, often)],
      });
    }),
  );

/** @param {DiceHand[]} family */
function atOnceRow(family) {
  const [{ hand, at_once }] = family;
  const bets = at_once ?? 0;
  return entry({
    before: dice(exampleOf(hand)),
    name: familyName(family),
    value: h(
      "span",
      { class: tone(bets) },
      t(bets > 0 ? "dice.wins" : "dice.loses", { times: Math.abs(bets) }),
    ),
  });
}

/** @param {Dice} values */
function odds({ win, tie, lose, results, dealer_edge }) {
  const likeliest = Math.max(...results.map(({ chance }) => chance.percent));
  const shares = Object.entries({ win, tie, lose }).map(([outcome, chance]) =>
    h("p", { class: outcome }, h("b", {}, percent(chance)), t(`rules.chinchiro.you_${outcome}`)),
  );
  const bars = results.flatMap(({ bets, chance }) => [
    h("b", { class: tone(bets) }, bets ? signed(bets) : number(0)),
    h("span", { class: `meter ${tone(bets)}`, "--share": chance.percent / likeliest }),
    h("span", { title: chance.exact }, percent(chance)),
  ]);
  return [
    h("div", { class: "rules-shares" }, shares),
    h("p", { class: "hint" }, t("rules.chinchiro.results")),
    h("div", { class: "rules-bars" }, bars),
    dealer_edge.exact === "0"
      ? paragraph("rules.chinchiro.no_edge")
      : paragraph("rules.chinchiro.edge", { edge: percent(dealer_edge) }, true),
  ];
}
