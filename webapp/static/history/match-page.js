/**
 * One match: who won what, and the grid of its hands. `/app?match=<room><match>` opens it.
 * @import { App, Page } from "../app/routes.js"
 * @import { HistoryModule } from "../core/games.js"
 * @import { Cell, GridHand, MatchGrid } from "./types.js"
 */

import { openOwnHand } from "../app/replay.js";
import { h, loadStyles } from "../core/dom.js";
import { loadPart } from "../core/games.js";
import { pictureButton } from "../core/pictures.js";
import { number, t } from "../core/texts.js";
import { bar, chips, styles } from "./frame.js";
import { starButton } from "./star.js";
import { ID_LENGTH, matchTitle, playerAvatar, playerName, query } from "./words.js";

const ownStyles = loadStyles("/static/history/match.css");

/** @type {Page} */
export async function page(root, app, id, leaving) {
  const [room, wanted] = [id.slice(0, ID_LENGTH), id.slice(ID_LENGTH)].map(encodeURIComponent);
  /** @type {MatchGrid} */
  const grid = await app.call(`/api/rooms/${room}/matches/${wanted}?${query({})}`);
  const { match } = grid;
  const [game] = await Promise.all([loadPart(match.game, "history"), styles, ownStyles]);
  /** @type {HTMLElement} */
  const main = h(
    "main",
    { class: "past", onscroll: () => leaving.aborted || app.keepPlace({ scroll: main.scrollTop }) },
    h("div", { class: "past-overview" }, totals(grid, game)),
    h(
      "section",
      { class: "past-detail", "aria-label": t("matches.hands") },
      h("div", { class: "card hands-grid" }, handsTable(app, grid, game)),
      h("p", { class: "hint hands-grid-hint" }, t("matches.hint")),
      game.picturesMatches && pictureButton(match.link, "match"),
    ),
  );
  root.append(bar(app, matchTitle(match), `${match.day} ${match.time}`), main);
  main.scrollTo(0, app.place()?.scroll ?? 0);
}

/** @type {(grid: MatchGrid, game: HistoryModule) => HTMLElement} */
function totals({ match, counters, titles }, game) {
  const players = match.players.map(({ net, you }, index) =>
    h(
      "div",
      { class: you ? "totals-player you" : "totals-player" },
      playerAvatar(match, index),
      h("bdi", {}, playerName(match.players, index)),
      chips(net),
      h(
        "div",
        { class: "totals-titles" },
        titles[index].map((title) => h("span", { "data-title": title }, t(`${match.game}.title.${title}`))),
      ),
      game.tallies &&
        h(
          "dl",
          {},
          game
            .tallies(counters[index])
            .map(([label, count]) => h("div", {}, h("dt", {}, t(label)), h("dd", {}, number(count)))),
        ),
    ),
  );
  return h(
    "section",
    { class: "past-felt totals" },
    players,
    match.house !== 0 && h("p", { class: "totals-house" }, t("matches.house"), chips(match.house)),
  );
}

/** @type {(app: App, grid: MatchGrid, game: HistoryModule) => HTMLElement} */
function handsTable(app, { match, hands }, game) {
  const own = match.players.findIndex((player) => player.you);

  /** @param {Cell | null} cell */
  function result(cell) {
    const notes = cell ? [cell.name && t(`${match.game}.hand.${cell.name}`), game.part?.(cell)] : [];
    return h(
      "td",
      {},
      cell && chips(cell.net),
      notes.filter(Boolean).map((note) => h("small", {}, note)),
    );
  }

  /** @param {GridHand} hand */
  const row = ({ number: ordinal, time, link, starred, cells }) =>
    h(
      "tr",
      { onclick: () => openOwnHand(app, link, cells[own]?.seat ?? null) },
      h(
        "th",
        { scope: "row" },
        h(
          "button",
          { "aria-label": t(`card.number.${match.game}`, { number: ordinal }) },
          h("b", {}, ordinal),
          h("small", {}, time),
        ),
      ),
      cells.map(result),
      own >= 0 && h("td", { class: "hands-grid-star" }, cells[own] && starButton(app, link, starred)),
    );

  const names = match.players.map((_, index) =>
    h("th", { scope: "col" }, h("bdi", {}, playerName(match.players, index))),
  );
  return h(
    "table",
    { "--players": names.length },
    h("thead", {}, h("tr", {}, h("td", {}), names, own >= 0 && h("td", { class: "hands-grid-star" }))),
    h("tbody", {}, hands.map(row)),
  );
}
