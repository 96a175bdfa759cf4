/**
 * The screens around the play: the lobby, getting ready, a hand's result and the standings.
 * @import { Child } from "../core/dom.js"
 * @import { Shell } from "../core/games.js"
 * @import { Hand } from "../core/types.js"
 * @import { Match, Table } from "./types.js"
 */

import { serverNow } from "../core/countdown.js";
import { h, icon, iconButton } from "../core/dom.js";
import { shownName } from "../core/names.js";
import { shareInTelegram } from "../core/telegram.js";
import { number, playerName, signed, t, tone } from "../core/texts.js";
import { houseRules, openRules } from "../rules/differences.js";
import { lesson } from "./home.js";
import { openLastHand, rewardsCard } from "./options.js";
import { settlement } from "./settlement.js";
import { tile } from "./tiles.js";

/** @typedef {{ body: Child[], actions: Child[] }} Screen */

/** @type {(key: string, onclick: () => unknown, primary?: boolean) => HTMLElement} */
const button = (key, onclick, primary) =>
  h("button", { class: primary ? "button primary" : "button", onclick }, t(key));

/** @type {(title: string, line: string) => HTMLElement} */
const banner = (title, line) =>
  h(
    "header",
    { class: "mj-banner mj-felt" },
    h(
      "div",
      { "aria-hidden": true },
      ["8m", "1s", "1p"].map((kind) => tile(kind)),
    ),
    h("div", {}, h("h2", {}, title), h("p", {}, line)),
  );

/** @type {(name: string, isYou: boolean, before: Child, ...after: Child[]) => HTMLElement} */
const personRow = (name, isYou, before, ...after) =>
  h(
    "li",
    { class: "row" },
    h("span", { class: "mj-place" }, before),
    h(
      "span",
      { class: "grow mj-person" },
      h("bdi", {}, name),
      isYou && h("span", { class: "hint" }, ` ${t("mahjong.you")}`),
    ),
    ...after,
  );

/** @type {(match: Match, seat: number, before: Child, ...after: Child[]) => HTMLElement} */
const seatRow = (match, seat, ...parts) =>
  personRow(playerName(match.seats, seat), seat === match.seat, ...parts);

/** @type {(key: string) => HTMLElement} */
const remark = (key) => h("span", { class: "hint" }, t(key));

/** @param {Match} match */
const rate = ({ stake }) => t("mahjong.rate", { count: stake });

/** @param {Match} match */
const terms = (match) => t("mahjong.terms", { rate: rate(match), count: match.hands });

/**
 * Whether the person may use the host's buttons, as anybody seated may once the host has long been silent.
 * @type {(table: Table, match: Match) => boolean}
 */
export const actsAsHost = ({ host }, { seat, host_lapses }) =>
  host || (seat !== null && host_lapses !== null && serverNow() >= host_lapses);

/** @type {(table: Table, match: Match, shell: Shell) => Screen} */
export function lobby(table, match, shell) {
  const { host_name, rules, differences } = table;
  const { seats, seat, invitation } = match;
  const [host, isAsked] = [actsAsHost(table, match), seat !== null && seats[seat].asked];
  const hostName = shownName(host_name) ?? t("web.somebody");
  const computers = t("mahjong.computers_at", { level: t(`level.${match.level}`) });

  /** @type {(key: string, type: string, primary?: boolean) => HTMLElement} It accepts the terms shown, and no others. */
  const command = (key, type, primary) => button(key, () => shell.send({ type }, match.terms), primary);
  /** @type {<Value>(term: "stake" | "hands" | "level", values: Value[], label: (value: Value) => string) => HTMLElement} */
  const choice = (term, values, label) =>
    h(
      "div",
      { class: "mj-term", role: "group", "aria-label": t(`mahjong.${term}`) },
      h("span", { class: "hint" }, t(`mahjong.${term}`)),
      h(
        "div",
        { class: "segments" },
        values.map((value) =>
          h(
            "button",
            {
              "aria-pressed": value === match[term],
              onclick: () => shell.send({ type: "terms", [term]: value }),
            },
            label(value),
          ),
        ),
      ),
    );
  const rows = Array.from({ length: match.seat_count }, (_, index) =>
    seats[index]
      ? seatRow(
          match,
          index,
          index + 1,
          seats[index].asked
            ? remark("mahjong.seat_asked")
            : seats[index].name === host_name && remark("mahjong.host"),
        )
      : h("li", { class: "row hint" }, h("span", { class: "mj-place empty" }), t("mahjong.empty_seat")),
  );
  return {
    body: [
      banner(t("game.zhuoji"), terms(match)),
      isAsked &&
        h(
          "div",
          { class: "card mj-asked", role: "alert" },
          h("b", {}, t("mahjong.terms_changed")),
          h("p", {}, terms(match), h("br"), computers),
          h("p", { class: "hint" }, t("mahjong.terms_changed_note")),
        ),
      houseRules("zhuoji", rules, differences),
      h("ol", { class: "card" }, rows),
      host
        ? h(
            "div",
            { class: "card mj-terms" },
            !table.host && h("p", { class: "hint" }, t("mahjong.host_silent", { name: hostName })),
            choice("stake", match.stakes, number),
            choice("hands", match.lengths, number),
            match.levels.length > 1 && choice("level", match.levels, (level) => t(`level.${level}`)),
            match.level === "easy" && h("p", { class: "hint" }, t("mahjong.easy_stake")),
          )
        : h("p", { class: "hint" }, t("mahjong.host_starts", { name: hostName }), h("br"), computers),
      h(
        "div",
        { class: "mj-buttons" },
        button("rules.title", () => openRules("zhuoji", rules)),
        h("a", { class: "button", href: lesson.href }, t(lesson.label)),
      ),
    ],
    actions: [
      seat !== null && command("mahjong.leave", "leave"),
      invitation && button("mahjong.invite", () => shareInTelegram(invitation, t("mahjong.invitation"))),
      seat === null && command("mahjong.join", "join", true),
      isAsked && command("mahjong.accept", "join", true),
      host && seat !== null && !isAsked && command("mahjong.fill", "fill", true),
    ],
  };
}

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
