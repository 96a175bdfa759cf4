/**
 * A sheet's results: its podium, its table of everybody, and the same as plain text.
 * @import { HistoryModule } from "../core/games.js"
 * @import { Sheet, SheetPart, SheetRow } from "./types.js"
 */

import { h, icon } from "../core/dom.js";
import { number, signed, t, tone } from "../core/texts.js";
import { chips } from "./frame.js";
import { face, gameName, personName } from "./words.js";

const MEDALS = 3;

/** @param {SheetRow} row */
const medalOf = ({ place, net }) => place <= MEDALS && net > 0 && place;

/** @type {(room: string, part: SheetPart) => HTMLElement | false} Only those who won stand on it. */
export function podium(room, { rows }) {
  const winners = rows.slice(0, MEDALS).filter(medalOf);
  return (
    winners.length > 0 &&
    h(
      "div",
      { class: "podium", "aria-hidden": true },
      winners.map(({ place, net }, index) =>
        h(
          "div",
          { "data-medal": place },
          place === 1 && icon("crown"),
          face(rows[index], room),
          h("bdi", {}, personName(rows, index)),
          h("div", { class: "podium-step" }, signed(net)),
        ),
      ),
    )
  );
}

/**
 * @param {Sheet} sheet
 * @param {SheetPart} part
 * @param {Map<string, HistoryModule>} games
 * @param {string} chosen The person whose matches are listed.
 * @param {(person: string) => void} choose
 */
export function scores(sheet, { rows, house }, games, chosen, choose) {
  const widest = Math.max(1, ...rows.map((row) => Math.abs(row.net)));

  /** @param {SheetRow} total */
  const byGame = ({ person, hands: all }) =>
    sheet.games.flatMap(({ game, rows: own }) =>
      own
        .filter((row) => row.person === person)
        .map(({ hands, net }) =>
          h(
            "span",
            { class: "scores-game" },
            h("span", { class: "past-emblem" }, games.get(game ?? "")?.emblem()),
            h("span", { class: "unseen" }, gameName(game ?? "")),
            hands < all && signed(net),
          ),
        ),
    );

  /** @type {(row: SheetRow, index: number) => HTMLElement} */
  const line = (row, index) =>
    h(
      "button",
      {
        class: `row scores-row ${tone(row.net)}-bar`,
        "--share": Math.abs(row.net) / widest,
        "aria-pressed": row.person === chosen,
        onclick: () => choose(row.person === chosen ? "" : row.person),
      },
      h("span", { class: "scores-place", "data-medal": medalOf(row) }, row.place),
      face(row, sheet.room),
      h(
        "span",
        { class: "grow" },
        h(
          "span",
          { class: "scores-name" },
          h("bdi", {}, personName(rows, index)),
          row.you && h("small", {}, t("sheet.you")),
        ),
        h(
          "span",
          { class: "hint" },
          h("span", {}, t("history.count", { count: row.hands })),
          sheet.total ? byGame(row) : [],
        ),
      ),
      chips(row.net),
    );

  const sum = rows.reduce((total, row) => total + row.net, house);
  return h(
    "section",
    { class: "card scores", "aria-label": t("sheet.title") },
    rows.map(line),
    h("p", { class: "row scores-foot" }, h("span", { class: "grow" }, t("sheet.house")), chips(house)),
    h(
      "p",
      { class: "row scores-foot" },
      h("span", { class: "grow" }, t("sheet.sum")),
      h("b", {}, number(sum)),
    ),
  );
}

/** @param {Sheet} sheet For pasting into any chat. */
export function asText({ room_name, period, played, games, total }) {
  const parts = [...games, ...(total ? [total] : [])].map(({ game, hands, rows, house }) =>
    [
      `${t(game ? `game.${game}` : "card.sheet.total")} · ${t("history.count", { count: hands })}`,
      ...rows.map(
        (row, index) =>
          `${row.place}. ${personName(rows, index)}  ${signed(row.net)} · ${t("history.count", { count: row.hands })}`,
      ),
      `${t("sheet.house")}  ${signed(house)}`,
    ].join("\n"),
  );
  return [`${period.title} · ${room_name}\n${played}`, ...parts].join("\n\n");
}
