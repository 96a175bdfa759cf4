/**
 * The screens around the play: the lobby, getting ready, a hand's result and the standings.
 * @import { Child } from "../core/dom.js"
 * @import { Shell } from "../core/games.js"
 * @import { Hand, Table } from "../core/types.js"
 * @import { Match } from "./types.js"
 */

import { h, icon, iconButton } from "../core/dom.js";
import { shareInTelegram } from "../core/telegram.js";
import { number, playerName, signed, t, tone } from "../core/texts.js";
import { houseRules, openRules } from "../rules/differences.js";
import { openLastHand } from "./options.js";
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

/** @type {(match: Match, seat: number, before: Child, ...after: Child[]) => HTMLElement} */
const seatRow = (match, seat, before, ...after) =>
  h(
    "li",
    { class: "row" },
    h("span", { class: "mj-place" }, before),
    h(
      "span",
      { class: "grow" },
      h("bdi", {}, playerName(match.seats, seat)),
      seat === match.seat && h("span", { class: "hint" }, ` ${t("mahjong.you")}`),
    ),
    ...after,
  );

/** @param {Match} match */
const terms = ({ stake, hands }) =>
  t("mahjong.terms", { rate: t("mahjong.rate", { count: stake }), count: hands });

/** @type {(table: Table, match: Match, shell: Shell) => Screen} */
export function lobby({ host, rules, differences }, match, shell) {
  const { seats, seat, invitation } = match;

  /** @type {(key: string, type: string, primary?: boolean) => HTMLElement} */
  const command = (key, type, primary) => button(key, () => shell.send({ type }), primary);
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
      ? seatRow(match, index, index + 1)
      : h("li", { class: "row hint" }, h("span", { class: "mj-place empty" }), t("mahjong.empty_seat")),
  );
  return {
    body: [
      banner(t("game.zhuoji"), terms(match)),
      houseRules("zhuoji", rules, differences),
      h("ol", { class: "card" }, rows),
      host
        ? h(
            "div",
            { class: "card mj-terms" },
            choice("stake", match.stakes, number),
            choice("hands", match.lengths, number),
            match.levels.length > 1 && choice("level", match.levels, (level) => t(`level.${level}`)),
          )
        : h("p", { class: "hint" }, t("mahjong.host_starts")),
      h(
        "div",
        { class: "mj-buttons" },
        button("rules.title", () => openRules("zhuoji", rules)),
        h("a", { class: "button", href: "/learn" }, t("home.learn")),
      ),
    ],
    actions: [
      seat !== null && command("mahjong.leave", "leave"),
      invitation && button("mahjong.invite", () => shareInTelegram(invitation, t("mahjong.invitation"))),
      seat === null && command("mahjong.join", "join", true),
      host && seat !== null && command("mahjong.fill", "fill", true),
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
      h("span", { class: "hint" }, t(ready ? "mahjong.seat_ready" : "mahjong.seat_waiting")),
      hand.number > 1 && h("b", { class: tone(total) }, signed(total)),
    ),
  );
  const awaited = match.seat !== null && !match.seats[match.seat].ready;
  return {
    body: [
      banner(t("mahjong.hand_of", { number: hand.number, hands: match.hands }), terms(match)),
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
    body: [settlement(view, players, seat), next && commitment(next)],
    actions: [
      link && iconButton("share", t("mahjong.share"), () => shell.share(link)),
      link && button("mahjong.replay", () => shell.openReplay(last)),
      button(next ? "mahjong.next" : "mahjong.standings", onNext, true),
    ],
  };
}

/** @type {(table: Table, match: Match, shell: Shell, onRematch: () => void) => Screen} */
export function standings({ last, status }, match, shell, onRematch) {
  const ranked = match.seats.map(({ total }, seat) => ({ total, seat })).sort((a, b) => b.total - a.total);
  const rows = ranked.map(({ total, seat }) => {
    const place = ranked.findIndex((other) => other.total === total) + 1;
    return seatRow(
      match,
      seat,
      h("span", { "data-place": place }, place),
      h("b", { class: tone(total) }, signed(total)),
    );
  });
  const link = last?.link;
  return {
    body: [
      banner(t("mahjong.standings"), status === "finished" ? terms(match) : t("mahjong.closed")),
      h("ol", { class: "card mj-standings" }, rows),
      ...match.departed.map(({ name, total }) =>
        h("p", { class: "hint" }, t("mahjong.departed", { name, chips: signed(total) })),
      ),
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
        match.seat !== null &&
        button(match.rematch ? "mahjong.join_rematch" : "mahjong.rematch", onRematch, true),
    ],
  };
}
