/**
 * The figures behind a set of rules, which only the server works out.
 * @import { RuleValues } from "../core/types.js"
 * @import { Book } from "./types.js"
 */

import { request } from "../core/api.js";

/** @type {(game: string, rules: RuleValues) => URLSearchParams} */
export const queryOf = (game, rules) =>
  new URLSearchParams(Object.entries({ game, ...rules }).map(([rule, value]) => [rule, String(value)]));

/** @type {(game: string, rules: RuleValues) => Promise<Book>} */
export const loadBook = (game, rules) => request(`/api/rules?${queryOf(game, rules)}`);
