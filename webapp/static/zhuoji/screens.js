/**
 * The screens between hands: getting ready, a hand's result and the standings.
 * @import { Shell } from "../core/games.js"
 * @import { Hand } from "../core/types.js"
 * @import { Screen } from "./parts.js"
 * @import { Match, Table } from "./types.js"
 */

import { h, icon, iconButton } from "../core/dom.js";
import { playerName, signed, t, tone } from "../core/texts.js";
import { houseRules } from "../rules/differences.js";
import { openLastHand, rewardsCard } from "./options.js";
import { banner, button, personRow, rate, remark, seatRow, terms } from "./parts.js";
import { settlement } from "./settlement.js";

/** @param {Hand} hand */
const commitment = ({ number, commitment, entropy }) =>
  h(
    "div",
    { class: "card mj-commitment" },
    h("b", {}, icon("shield"), t("mahjong.commitment", { number })),
    h("p", { class: "code" }, commitment),
    h(
      "p",
      { class: "hint" },
      t("mahjong.commitment_why"),
      " ",
      entropy.length > 0 && t("mahjong.entropy_added"),
    ),
  );

/** @type {(table: Table, hand: Hand, match: Match, shell: Shell) => Screen} */
export function gettingReady({ rules, differences }, hand, match, shell) {
  const rows = match.seats.map(({ ready, total }, seat) =>
    seatRow(
      match,
      seat,
      ready ? icon("check") : "…",
      remark(ready ? "mahjong.seat_ready" : "mahjong.seat_waiting"),
      match.played > 0 && h("b", { class: tone(total) }, signed(total)),
    ),
  );
  const awaited = match.seat !== null && !match.seats[match.seat].ready;
  return {
    body: [
      banner(t("mahjong.hand_of", { number: hand.ordinal ?? hand.number, hands: match.hands }), terms(match)),
      houseRules("zhuoji", rules, differences),
      h("ol", { class: "card" }, rows),
      commitment(hand),
    ],
    actions: [
      awaited
        ? button("mahjong.ready", () => shell.send({ type: "ready" }), true)
        : h("p", { class: "hint" }, t("mahjong.deal_waits")),
    ],
  };
}

/** @type {(last: Hand, next: Hand | null, shell: Shell, onNext: () => void) => Screen} */
export function result(last, next, shell, onNext) {
  const { view, players, seat, link } = last;
  return {
    body: [rewardsCard(last), settlement(view, players, seat), next && commitment(next)],
    actions: [
      link && iconButton("share", t("mahjong.share"), () => shell.share(link)),
      link && button("mahjong.replay", () => shell.openReplay(last)),
      button(next ? "mahjong.next" : "mahjong.standings", onNext, true),
    ],
  };
}

/** @type {(table: Table, match: Match, shell: Shell, onRematch: () => void) => Screen} */
export function standings({ last, status }, match, shell, onRematch) {
  const { played, hands, seat } = match;
  const everyone = [...match.seats, ...match.departed];
  const rows = match.standings.map((row) =>
    personRow(
      playerName(everyone, row.seat),
      row.you,
      h("span", { "data-medal": row.medal && row.place }, row.place),
      row.left && remark("mahjong.departed"),
      h("b", { class: tone(row.total) }, signed(row.total)),
    ),
  );
  const length = played < hands ? t("mahjong.cut_short", { played, hands, rate: rate(match) }) : terms(match);
  const link = last?.link;
  return {
    body: [
      banner(t("mahjong.standings"), length),
      h("ol", { class: "card mj-standings" }, rows),
      last &&
        h(
          "div",
          { class: "mj-buttons" },
          button("mahjong.last_hand", () => openLastHand(last, shell)),
          link && button("mahjong.replay", () => shell.openReplay(last)),
          link && button("mahjong.share", () => shell.share(link)),
        ),
    ],
    actions: [
      button("mahjong.home", shell.goHome),
      status === "finished" &&
        seat !== null &&
        button(match.rematch ? "mahjong.join_rematch" : "mahjong.rematch", onRematch, true),
    ],
  };
}
