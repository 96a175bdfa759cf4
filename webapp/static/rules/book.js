/**
 * The figures behind a set of rules, which only the server works out.
 * @import { GameName, RuleValues } from "../core/types.js"
 * @import { Book } from "./types.js"
 */

import { request } from "../core/api.js";

/** These describe one hand, rather than how a room plays. */
const OF_ONE_HAND = ["dealer", "repeats", "weekday"];

/** @type {(game: string, rules: RuleValues) => URLSearchParams} */
export const queryOf = (game, rules) =>
  new URLSearchParams(
    Object.entries({ game, ...rules })
      .filter(([rule]) => !OF_ONE_HAND.includes(rule))
      .map(([rule, value]) => [rule, String(value)]),
  );

/** @type {(game: GameName, rules: RuleValues) => Promise<Book>} */
export const loadBook = (game, rules) => request(`/api/rules?${queryOf(game, rules)}`);
