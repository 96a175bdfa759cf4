/**
 * A match in figures: the grid of its hands, and each player's place, counts and titles.
 * @import { Shell } from "../core/games.js"
 * @import { Match, Score, Standing, Tally } from "./types.js"
 */

import { avatar } from "../core/avatar.js";
import { h, icon } from "../core/dom.js";
import { number, playerName, signed, t, tone } from "../core/texts.js";
import { nameLine, tag } from "./settlement.js";

const COUNTS = /** @type {const} */ (["wins", "self_draws", "deal_ins", "chickens", "beans"]);

/** @param {Match} match As the scorecard and the standings number them. */
const everyone = ({ seats, departed }) => [...seats, ...departed];

/**
 * By seat, the running totals of those who played the latest hand and are still there.
 * @param {Match} match
 */
export const totalsSoFar = ({ scorecard, played }) =>
  played > 1 ? scorecard?.tallies.map((tally) => (tally?.hands.at(-1) ? tally.net : null)) : null;

/**
 * A row for each hand, which leads to its replay. Nothing before the first has been played.
 * @param {string} title A text's key.
 * @param {Match} match
 * @param {Shell} shell
 */
export function grid(title, match, shell) {
  if (!match.scorecard) return null;
  const { links, tallies } = match.scorecard;
  const people = everyone(match);
  const columns = tallies.flatMap((tally, seat) => (tally ? [{ tally, seat }] : []));
  const heads = columns.map(({ seat }) =>
    h("th", { scope: "col" }, avatar(people, seat), h("bdi", {}, playerName(people, seat))),
  );
  const rows = links.map((link, index) =>
    h(
      "tr",
      { "data-tap": true, onclick: () => shell.openReplay({ link, seat: match.seat }) },
      h(
        "th",
        { scope: "row" },
        h("button", { "aria-label": t("scorecard.replay", { number: index + 1 }) }, icon("play"), index + 1),
      ),
      columns.map(({ tally }) => cell(tally.hands[index])),
    ),
  );
  const totals = columns.map(({ tally }) => cell({ net: tally.net }));
  return h(
    "section",
    { class: "card mj-scorecard" },
    h("header", {}, h("h3", {}, t(title)), h("p", { class: "hint" }, t("scorecard.note"))),
    h(
      "div",
      { role: "region", "aria-label": t(title), tabindex: 0 },
      h(
        "table",
        { "--columns": columns.length },
        h("thead", {}, h("tr", {}, h("td"), heads)),
        h("tbody", {}, rows),
        h("tfoot", {}, h("tr", {}, h("th", { scope: "row" }, t("scorecard.total")), totals)),
      ),
    ),
  );
}

/** @param {Score | null} score */
function cell(score) {
  if (!score) return h("td", { class: "hint" }, "–");
  const { net, part } = score;
  return h(
    "td",
    { class: part },
    h("b", { class: tone(net) }, signed(net)),
    part && h("small", {}, t(`scorecard.part.${part}`)),
  );
}

/** @param {Match} match A finished one. */
export function ranking(match) {
  const rows = match.standings.map((row) => placing(row, match.scorecard?.tallies[row.seat] ?? null, match));
  return h("ol", { class: "mj-standings" }, rows);
}

/** @type {(row: Standing, tally: Tally | null, match: Match) => HTMLElement} */
function placing({ seat, place, medal, total, left, you, computer }, tally, match) {
  const people = everyone(match);
  const titles = tally?.titles ?? [];
  const played = tally?.hands.filter(Boolean).length ?? (match.scorecard ? 0 : match.played);
  const remarks = [
    left && !computer && t("mahjong.departed"),
    played < match.played && t("scorecard.played", { count: played }),
  ];
  return h(
    "li",
    { class: titles.includes("big_winner") ? "mj-result won" : "mj-result", "--row": place },
    h(
      "span",
      { class: "mj-portrait" },
      h("span", { class: "mj-rank", "data-medal": medal && place }, place),
      avatar(people, seat),
    ),
    h(
      "span",
      { class: "grow" },
      nameLine(people, seat, you),
      h(
        "span",
        { class: "mj-tags" },
        titles.map((title) => tag(t(`zhuoji.title.${title}`), title === "big_winner" ? "gold" : "red")),
        remarks.map((remark) => remark && tag(remark, "faint")),
      ),
    ),
    h("span", { class: "mj-points" }, h("b", { class: tone(total) }, signed(total))),
    tally &&
      h(
        "dl",
        { class: "mj-counts" },
        COUNTS.map((name) =>
          h("div", {}, h("dt", {}, t(`zhuoji.tally.${name}`)), h("dd", {}, number(tally[name]))),
        ),
      ),
  );
}
