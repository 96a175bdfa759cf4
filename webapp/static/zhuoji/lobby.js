/**
 * A match's lobby: who sits there, and on what terms.
 * @import { Shell } from "../core/games.js"
 * @import { Screen } from "./parts.js"
 * @import { Match, Table } from "./types.js"
 */

import { serverNow } from "../core/countdown.js";
import { h } from "../core/dom.js";
import { shownName } from "../core/names.js";
import { shareInTelegram } from "../core/telegram.js";
import { number, t } from "../core/texts.js";
import { houseRules, openRules } from "../rules/differences.js";
import { lesson } from "./home.js";
import { banner, button, remark, seatRow, terms } from "./parts.js";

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
