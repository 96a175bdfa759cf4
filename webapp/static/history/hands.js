/**
 * Lists of single hands: all of a person's, and their favourites.
 * @import { App } from "../app/routes.js"
 * @import { HistoryModule } from "../core/games.js"
 * @import { HandsPage, Played, StarredHand } from "./types.js"
 */

import { openOwnHand } from "../app/replay.js";
import { h } from "../core/dom.js";
import { t } from "../core/texts.js";
import { chips } from "./frame.js";
import { pagedList } from "./paging.js";
import { favourites, starButton } from "./star.js";
import { gameName, headline, query, when } from "./words.js";

/**
 * @typedef {object} Using
 * @property {Map<string, HistoryModule>} games
 * @property {(room: string) => string | undefined} roomLabel
 * @property {number} count
 * @property {(count: number) => void} onLonger
 */

/** @type {(app: App, filter: { room: string, game: string, result: string }, using: Using) => Promise<HTMLElement>} */
export async function handList(app, filter, using) {
  const starred = new Set((await favourites(app)).map((hand) => hand.link));

  /** @param {string | number} cursor */
  async function fetchPage(cursor) {
    /** @type {HandsPage} */
    const { hands, next } = await app.call(`/api/history?${query({ ...filter, cursor })}`);
    return { items: hands, next };
  }

  /** @param {Played} played */
  const draw = (played) => [row(app, played, starred.has(played.link ?? ""), using)];
  return pagedList(fetchPage, { ...using, draw, none: t("history.none") });
}

/** @type {(app: App, filter: { room: string, game: string }, using: Using) => Promise<HTMLElement>} */
export async function favouriteList(app, { room, game }, using) {
  const hands = (await favourites(app)).filter(
    (hand) => [hand.room, ""].includes(room) && [hand.game, ""].includes(game),
  );
  return h(
    "div",
    { class: "past-rows" },
    hands.map((hand) => row(app, hand, true, using)),
    hands.length === 0 && h("p", { class: "hint past-none" }, t("history.favourites.none")),
  );
}

/**
 * If its game has no part here, the game's name stands in for an emblem.
 * @type {(app: App, played: Played | StarredHand, starred: boolean, using: Using) => HTMLElement}
 */
function row(app, played, starred, { games, roomLabel }) {
  const [own, { link, seat }] = [games.get(played.game), played];
  const how = own?.remark?.(played);
  const details = [when(played.at), roomLabel(played.room)].filter(Boolean).join(" · ");
  return h(
    "div",
    { class: "row history-hand" },
    h(
      "button",
      { class: "row", disabled: !link, onclick: () => link && openOwnHand(app, link, seat) },
      h("span", { class: "past-emblem" }, own?.emblem()),
      h(
        "span",
        { class: "grow" },
        h("span", { class: own ? "unseen" : "hint" }, gameName(played.game)),
        h("span", {}, headline(played), how && ` · ${how}`),
        h("span", { class: "hint" }, details),
      ),
      chips(played.net),
    ),
    link && starButton(app, link, starred),
  );
}
