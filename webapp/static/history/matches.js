/**
 * A list of matches, evening by evening, each with everybody's result.
 * @import { App } from "../app/routes.js"
 * @import { HistoryModule } from "../core/games.js"
 * @import { MatchLine, MatchesPage } from "./types.js"
 */

import { h, icon } from "../core/dom.js";
import { t } from "../core/texts.js";
import { chips } from "./frame.js";
import { pagedList } from "./paging.js";
import { matchTitle, playerAvatar, playerName, query } from "./words.js";

const MOST_PLAYERS = 8;

/**
 * @param {App} app
 * @param {string} path
 * @param {Record<string, string>} filter
 * @param {object} using
 * @param {Map<string, HistoryModule>} using.games
 * @param {number} using.count
 * @param {(count: number) => void} using.onLonger
 * @param {(room: string) => string | undefined} [using.roomLabel]
 */
export function matchList(app, path, filter, { games, count, onLonger, roomLabel }) {
  /** @param {string | number} before */
  async function fetchPage(before) {
    /** @type {MatchesPage} */
    const { matches, next } = await app.call(`${path}?${query({ ...filter, before })}`);
    return { items: matches, next };
  }

  /** @param {MatchLine} match */
  const card = (match) =>
    h(
      "button",
      { class: "card match-card", onclick: () => app.go("match", match.room + match.id) },
      h(
        "span",
        { class: "match-head" },
        h("span", { class: "past-emblem" }, games.get(match.game)?.emblem()),
        h("b", { class: "grow" }, matchTitle(match)),
        h("span", { class: "hint" }, match.time),
        icon("next"),
      ),
      roomLabel?.(match.room) && h("bdi", { class: "hint match-room" }, roomLabel(match.room)),
      players(match),
    );

  /** @type {(match: MatchLine, before: MatchLine | undefined) => HTMLElement[]} */
  const draw = (match, before) =>
    match.day === before?.day ? [card(match)] : [h("h3", { class: "hint" }, match.day), card(match)];

  return pagedList(fetchPage, { count, onLonger, draw, none: t("matches.none") });
}

/** @param {MatchLine} match The winners come first, and the reader is never among those left out. */
function players(match) {
  const ranked = [...match.players.keys()].sort(
    (one, other) => match.players[other].net - match.players[one].net,
  );
  const own = ranked.filter((index, place) => place >= MOST_PLAYERS && match.players[index].you);
  const shown = [...ranked.slice(0, MOST_PLAYERS - own.length), ...own];
  const best = match.players[ranked[0]].net;
  return h(
    "span",
    { class: "match-players" },
    shown.map((index) => {
      const { net, you } = match.players[index];
      return h(
        "span",
        { class: you ? "match-player you" : "match-player" },
        playerAvatar(match, index),
        net === best && net > 0 && shown.length > 1 && h("span", { class: "past-crown" }, icon("crown")),
        h("bdi", {}, playerName(match.players, index)),
        chips(net),
      );
    }),
    ranked.length > shown.length &&
      h(
        "span",
        { class: "hint match-rest" },
        t("matches.more_players", { count: ranked.length - shown.length }),
      ),
  );
}
