/**
 * One game's rules as a room plays them, for the page and the sheet alike.
 * @import { RulesModule } from "../core/games.js"
 * @import { RuleValues } from "../core/types.js"
 * @import { Book } from "./types.js"
 */

import { h } from "../core/dom.js";
import { loadPart } from "../core/games.js";
import { hasText, t } from "../core/texts.js";
import { loadBook, queryOf } from "./book.js";
import { ruleName, valueName } from "./differences.js";
import { marked } from "./parts.js";

/**
 * The article, with the address of its page and the game's lesson if it has one.
 * @param {string} game
 * @param {RuleValues} played
 */
export async function loadArticle(game, played) {
  const own = await loadPart(game, "rules");
  const rules = Object.fromEntries(Object.entries(played).filter(([rule]) => !own.ofOneHand?.includes(rule)));
  const [book, standard] = await Promise.all([loadBook(game, rules), loadBook(game, {})]);
  return {
    article: article(own, book, standard),
    path: `/rules?${queryOf(game, rules)}`,
    lesson: own.lesson,
  };
}

/** @type {(own: RulesModule, book: Book, standard: Book) => HTMLElement} */
function article({ emblem, chapters, ofOneHand }, book, standard) {
  const { game } = book;
  const chosen = Object.keys(book.differences);
  const points = chosen.filter((rule) => rule in book.usual_points);
  const basis = `preset.${game}.${book.preset}.about`;
  const unused = Object.keys(book.rules).filter(
    (rule) => book.rules[rule] === false && !ofOneHand?.includes(rule),
  );
  return h(
    "article",
    { class: "rules" },
    h(
      "header",
      { class: `rules-cover ${game}` },
      h("div", { "aria-hidden": true }, emblem()),
      h("h2", {}, t(`game.${game}`)),
      h("p", {}, t(`rules.${game}.lead`)),
    ),
    h(
      "section",
      { class: chosen.length ? "card rules-chosen" : "card" },
      h("h3", {}, t(chosen.length ? "rules.house" : "rules.standard")),
      chosen.filter((rule) => !points.includes(rule)).map((rule) => described(book, rule)),
      points.length > 0 && ownPoints(book, points),
      hasText(basis) && h("p", { class: "hint" }, t(basis)),
      chosen.length > 0 && h("p", { class: "hint" }, t("rules.highlighted")),
      h("p", { class: "hint" }, marked(t("rules.legend"))),
    ),
    chapters(book, standard),
    unused.length > 0 &&
      h(
        "details",
        { class: "card" },
        h("summary", {}, t("rules.unused")),
        unused.map((rule) => described(book, rule)),
        h("p", { class: "hint" }, t("rules.settings")),
      ),
  );
}

/** @type {(book: Book, rules: string[]) => HTMLElement} The values that the room has set. */
const ownPoints = ({ game, differences, usual_points: usual }, rules) =>
  h(
    "div",
    { class: "rules-term" },
    h("b", {}, t("rules.own_points")),
    h(
      "ul",
      { class: "rules-own" },
      rules.map((rule) => {
        const key = `rule.${game}.${rule}`;
        const [before, now] = [usual[rule], Number(differences[rule])].map((value) => valueName(key, value));
        return h("li", {}, h("span", { class: "grow" }, t(key)), h("s", {}, before), h("b", {}, now));
      }),
    ),
  );

/** @type {(book: Book, rule: string) => HTMLElement} */
const described = ({ game, rules }, rule) =>
  h(
    "p",
    { class: "rules-term" },
    h("b", {}, ruleName(game, rule, rules[rule])),
    t(`rule.${game}.${rule}.about`),
  );
