/**
 * One person's luck, in all and measure by measure, and everybody's.
 * @import { Luck, PersonLuck, Reading } from "../history/types.js"
 */

import { h } from "../core/dom.js";
import { number, t } from "../core/texts.js";
import { chips } from "../history/frame.js";
import { faceOf, nameOf } from "./people.js";
import { dial, strip } from "./scales.js";

/** As in replays/luck.py. */
const LEAST_TRIES = 8;

/** @param {number | null} percentile */
function rank(percentile) {
  if (percentile === null) return t("luck.rank.too_few", { least: LEAST_TRIES });
  if (percentile < 50) return t("luck.rank.below", { percent: 100 - percentile });
  return t("luck.rank.above", { percent: percentile });
}

/** @type {(luck: Luck, own: PersonLuck) => HTMLElement} */
export function summary(luck, own) {
  const { verdict, sigmas, percentile } = own.overall;
  const others = luck.people.filter((each) => each !== own).map((each) => each.overall.sigmas);
  return h(
    "div",
    { class: "luck-summary", "data-verdict": verdict },
    h(
      "p",
      { class: "luck-whose" },
      h("bdi", {}, nameOf(luck, own.person)),
      h("span", {}, t("history.count", { count: own.hands })),
      chips(own.net),
    ),
    dial(sigmas, others, faceOf(luck, own.person), [
      h("b", {}, percentile ?? "?"),
      h("small", {}, t("luck.index")),
    ]),
    h("h2", {}, t(`luck.verdict.${verdict}`)),
    h("p", { class: "hint" }, rank(percentile)),
  );
}

/** @type {(luck: Luck, own: PersonLuck) => HTMLElement} */
export function measures({ game, people }, own) {
  const others = people.filter((each) => each !== own);
  /** @param {number} index */
  const theirs = (index) => others.map((each) => each.readings[index].sigmas);
  return h(
    "section",
    { class: "card luck-card", "aria-label": t("luck.measures") },
    own.readings.map((reading, index) => measure(`luck.${game}.${reading.measure}`, reading, theirs(index))),
    own.overall.sigmas !== null &&
      h(
        "p",
        { class: "luck-legend hint", "aria-hidden": true },
        h("span", {}, t("luck.legend.band")),
        others.length > 0 && h("span", {}, t("luck.legend.others")),
      ),
  );
}

/** @type {(key: string, reading: Reading, others: (number | null)[]) => HTMLElement} */
function measure(key, { verdict, got, expected, usual, sigmas }, others) {
  const [least, most] = (usual ?? []).map(number);
  const odds = { expected, least, most };
  return h(
    "div",
    { class: "luck-measure", "data-verdict": verdict },
    h("header", {}, h("h3", {}, t(key)), h("span", { class: "luck-tag" }, t(`luck.tag.${verdict}`))),
    h("p", {}, t(`${key}.got`, { got })),
    sigmas === null
      ? h("p", { class: "hint" }, t("luck.odds.too_few", odds))
      : [
          strip(sigmas, others, number(got)),
          h(
            "p",
            { class: "luck-axis hint", role: "img", "aria-label": t("luck.odds", odds) },
            [least, t("luck.mark.odds", odds), most].map((text) => h("span", {}, text)),
          ),
        ],
  );
}

/** @type {(luck: Luck, choose: (person: string) => void) => HTMLElement} */
export function everybody(luck, choose) {
  const { readings, outside, expected, percent_with_any: percent } = luck.outliers;

  /** @param {PersonLuck} each */
  const row = ({ person, hands, net, overall: { verdict, sigmas, percentile } }) =>
    h(
      person && luck.sees_all ? "button" : "div",
      {
        class: "row luck-person",
        "data-verdict": verdict,
        "aria-current": person !== null && person === luck.shown,
        onclick: () => person && luck.sees_all && choose(person),
      },
      faceOf(luck, person),
      h(
        "span",
        { class: "grow" },
        h("bdi", {}, nameOf(luck, person)),
        h("span", { class: "hint" }, t("history.count", { count: hands }), " · ", chips(net)),
      ),
      sigmas === null
        ? h("span", { class: "luck-tag" }, t("luck.tag.too_few"))
        : [strip(sigmas), h("b", { class: "luck-index" }, percentile)],
    );

  return h(
    "section",
    { class: "card luck-card", "aria-label": t("luck.everybody") },
    h("h2", {}, t("luck.everybody")),
    h("p", { class: "hint" }, t(luck.sees_all ? "luck.everybody.hint" : "luck.everybody.average")),
    h("div", {}, luck.people.map(row)),
    readings > 0 &&
      h("p", { class: "luck-note" }, t("luck.outliers", { readings, outside, expected, percent })),
  );
}

/** @param {Luck} luck */
export const method = ({ game, people }) =>
  h(
    "details",
    { class: "card luck-method" },
    h("summary", {}, t("luck.how")),
    h("p", {}, t("luck.how.skill")),
    people[0].readings.map(({ measure: name }) =>
      h("p", {}, h("b", {}, t(`luck.${game}.${name}`)), t(`luck.${game}.${name}.how`)),
    ),
    h("p", {}, t("luck.how.limits")),
  );
