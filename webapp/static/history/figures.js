/**
 * One game's figures.
 * @import { GameName } from "../core/types.js"
 * @import { Figures, Played } from "./types.js"
 */

import { h, icon } from "../core/dom.js";
import { number, signed, t, tone } from "../core/texts.js";
import { headline } from "./words.js";

/** @type {(count: number, hands: number) => string} */
const rate = (count, hands) => `${Math.round((1000 * count) / hands) / 10}%`;

/** @type {Record<GameName, (figures: Figures) => [label: string, value: string][]>} */
const SHOWN = {
  chinchiro: ({ hands, won, lost, net }) => [
    ["history.rate.won", rate(won, hands)],
    ["history.rate.lost", rate(lost, hands)],
    ["history.average", signed(Math.round((10 * net) / hands) / 10 || 0)],
  ],
  zhuoji: ({ hands, won, dealt_in, ready, self_draws, chickens, kongs }) => [
    ["history.rate.won", rate(won, hands)],
    ["history.rate.dealt_in", rate(dealt_in, hands)],
    ["history.rate.ready", rate(ready, hands)],
    ["history.self_draws", number(self_draws)],
    ["history.chickens", number(chickens)],
    ["history.kongs", number(kongs)],
  ],
};

/**
 * @param {Figures} figures
 * @param {(played: Played) => void} replay
 */
export function figuresCard(figures, replay) {
  const { game, hands, net, best } = figures;
  const name = t(`history.game.${game}`);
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
    h(
      "dl",
      {},
      SHOWN[game](figures).map(([label, value]) =>
        h("div", {}, h("dt", { class: "hint" }, t(label)), h("dd", {}, value)),
      ),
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
