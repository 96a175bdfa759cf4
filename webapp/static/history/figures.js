/**
 * A person's figures over a period: the curve of their winnings, and for each game rates, kinds and opponents.
 * @import { HistoryModule } from "../core/games.js"
 * @import { CurvePoint, GameStatistics, HandKind, Opponent, Played } from "./types.js"
 */

import { h, icon } from "../core/dom.js";
import { number, signed, t } from "../core/texts.js";
import { chart } from "./chart.js";
import { chips } from "./frame.js";
import { face, gameName, headline, personName, when } from "./words.js";

/** @typedef {Record<string, number>} Figures Each game names its own, and any that is zero may be missing. */

const FIRST_OPPONENTS = 6;

/** @param {CurvePoint[]} curve At least one. */
export function winnings(curve) {
  const points = curve.map(({ at, hands, net }) => ({
    along: hands,
    value: net,
    caption: () => [`${t("history.count", { count: hands })} · ${when(at)}`],
  }));
  return chart([{ along: 0, value: 0, caption: () => [t("history.winnings.start")] }, ...points], {
    label: t("history.winnings"),
    summary: (extremes) => t("history.winnings.chart", { ...extremes, count: curve[curve.length - 1].hands }),
    written: signed,
  });
}

/**
 * @param {GameStatistics} statistics
 * @param {HistoryModule | undefined} own Without it, the card has no rates.
 * @param {Played | null | undefined} best
 * @param {(played: Played) => void} replay
 */
export function figuresCard({ game, figures, kinds }, own, best, replay) {
  const name = gameName(game);
  return h(
    "section",
    { class: "card figures", "aria-label": name },
    h(
      "header",
      {},
      h("span", { class: "past-emblem" }, own?.emblem()),
      h("h2", {}, name),
      h("span", { class: "grow hint" }, t("history.count", { count: figures.hands })),
      chips(figures.net ?? 0),
    ),
    own &&
      h(
        "dl",
        {},
        own
          .figures(figures)
          .map(([label, value]) => h("div", {}, h("dt", { class: "hint" }, t(label)), h("dd", {}, value))),
      ),
    kinds.length > 0 && [h("h3", { class: "hint" }, t("history.kinds")), kindBars(game, kinds)],
    best &&
      h(
        "button",
        { class: "row", onclick: () => replay(best) },
        h("span", { class: "hint" }, t("history.best")),
        h("b", { class: "grow" }, headline(best)),
        chips(best.net),
        icon("next"),
      ),
  );
}

/** @type {(game: string, kinds: HandKind[]) => HTMLElement} */
const kindBars = (game, kinds) =>
  h(
    "div",
    { class: "kinds" },
    kinds.flatMap(({ hand, count }) => [
      h("span", {}, t(`${game}.hand.${hand}`)),
      h("span", { class: "meter", "--share": count / kinds[0].count }),
      h("b", {}, number(count)),
    ]),
  );

/**
 * @param {GameStatistics} statistics
 * @param {HistoryModule | undefined} own
 * @param {(person: string) => void} showMatches
 */
export function opponentsCard({ game, opponents }, own, showMatches) {
  /** @type {(opponent: Opponent, index: number) => HTMLElement} */
  function row(opponent, index) {
    const { person, room, yours, theirs } = opponent;
    const [ahead, behind] = [yours.ahead ?? 0, theirs.ahead ?? 0];
    return h(
      "button",
      { class: "row", hidden: index >= FIRST_OPPONENTS, onclick: () => showMatches(person) },
      face(opponent, room),
      h(
        "span",
        { class: "grow" },
        h(
          "span",
          { class: "opponent-line" },
          h("bdi", {}, personName(opponents, index)),
          chips(yours.net ?? 0),
        ),
        h("span", {
          class: "opponent-record",
          "--ahead": ahead / yours.hands,
          "--behind": behind / yours.hands,
        }),
        h(
          "span",
          { class: "hint" },
          `${t("history.count", { count: yours.hands })} · ${t("history.opponents.record", { ahead, behind })}`,
        ),
        own?.against && h("span", { class: "hint" }, own.against(opponent)),
      ),
    );
  }

  const [rows, title] = [opponents.map(row), `${t("history.opponents")} · ${gameName(game)}`];
  function showAll() {
    for (const each of rows) each.hidden = false;
    rows[FIRST_OPPONENTS].focus({ preventScroll: true });
    more.remove();
  }
  const more = h("button", { class: "button small", onclick: showAll }, t("history.more"));
  return h(
    "section",
    { class: "card opponents", "aria-label": title },
    h("h2", {}, title),
    rows,
    rows.length > FIRST_OPPONENTS && more,
    h("p", { class: "hint" }, t("history.opponents.note")),
  );
}
