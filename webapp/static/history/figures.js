/**
 * One game's figures.
 * @import { HistoryModule } from "../core/games.js"
 * @import { Played } from "./types.js"
 */

import { h, icon } from "../core/dom.js";
import { signed, t, tone } from "../core/texts.js";
import { gameName, headline } from "./words.js";

/** @typedef {{ game: string, best: Played | null } & Record<string, any>} Figures Each game names its own. */

/**
 * @param {Figures} figures
 * @param {HistoryModule | undefined} own Without it, the card has only the count and the net result.
 * @param {(played: Played) => void} replay
 */
export function figuresCard(figures, own, replay) {
  const { game, hands, net, best } = figures;
  const name = gameName(game);
  return h(
    "section",
    { class: "card figures", "aria-label": name },
    h(
      "header",
      {},
      h("h2", {}, name),
      h("span", { class: "grow hint" }, t("history.count", { count: hands })),
      h("b", { class: tone(net) }, signed(net)),
    ),
    own &&
      h(
        "dl",
        {},
        own
          .figures(figures)
          .map(([label, value]) => h("div", {}, h("dt", { class: "hint" }, t(label)), h("dd", {}, value))),
      ),
    best &&
      h(
        "button",
        { class: "row", onclick: () => replay(best) },
        h("span", { class: "hint" }, t("history.best")),
        h("b", { class: "grow" }, headline(best)),
        h("span", { class: tone(best.net) }, signed(best.net)),
        icon("next"),
      ),
  );
}
