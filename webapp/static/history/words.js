/** @import { MatchLine, MatchPlayer } from "./types.js" */

import { avatar } from "../core/avatar.js";
import { nameAmong } from "../core/names.js";
import { hasText, language, t } from "../core/texts.js";

export const ID_LENGTH = 12;

/** @param {number} at */
export function when(at) {
  const year = new Date(at).getFullYear() === new Date().getFullYear() ? undefined : "numeric";
  return new Date(at).toLocaleString(language(), {
    year,
    month: "short",
    day: "numeric",
    hour: "2-digit",
    minute: "2-digit",
    hourCycle: "h23",
  });
}

/** @type {(count: number, hands: number) => string} */
export const rate = (count, hands) => `${Math.round((1000 * count) / hands) / 10}%`;

/** @param {string} game Its short name, if it has one. */
export const gameName = (game) =>
  t(hasText(`history.game.${game}`) ? `history.game.${game}` : `game.${game}`);

/** @param {{ game: string, name: string | null, outcome: string }} played */
export const headline = ({ game, name, outcome }) =>
  name ? t(`${game}.hand.${name}`) : t(`history.outcome.${outcome}`);

/**
 * @param {{ name: string | null }[]} people
 * @param {number} index
 */
export const personName = (people, index) =>
  nameAmong(people, index) ?? t(people[index].name === null ? "top.erased" : "web.somebody");

/** @type {(players: MatchPlayer[], index: number) => string} */
export const playerName = (players, index) =>
  players[index].person
    ? personName(players, index)
    : t("seat.computer", { number: players[index].seat + 1 });

/**
 * Drawn apart from any list, so that a person is the same animal in every list. A club has more people than there
 * are animals, so the colour behind it is the person's own.
 * @type {(somebody: { name: string | null, person: string | null }, room: string) => HTMLElement}
 */
export function face(somebody, room) {
  const element = avatar([somebody], 0, room);
  element.style.setProperty("--hue", String(Number.parseInt(somebody.person?.slice(-4) ?? "0", 36) % 360));
  return element;
}

/** @type {(match: MatchLine, index: number) => HTMLElement} As at the table, where no two are alike. */
export const playerAvatar = ({ players, room }, index) =>
  avatar(
    players.map(({ name, person }) => ({ name, person, computer: person ? null : "computer" })),
    index,
    room,
  );

/** @param {MatchLine} match */
export const matchTitle = ({ game, table_number, hands }) =>
  [
    gameName(game),
    table_number && t("hall.table", { number: table_number }),
    t("history.count", { count: hands }),
  ]
    .filter(Boolean)
    .join(" · ");

/**
 * A query for the server, without what is empty, and with the page's language for its titles.
 * @param {Record<string, string | number | null | undefined>} values
 */
export const query = (values) =>
  new URLSearchParams([
    ["language", language()],
    ...Object.entries(values).flatMap(([name, value]) => (value ? [[name, String(value)]] : [])),
  ]);
