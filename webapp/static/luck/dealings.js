/**
 * Who paid whom, and who passed up a win on whose tile. Each row opens its hands.
 * @import { App } from "../app/routes.js"
 * @import { Balance, DealingHand, DealingsPage, Luck, PassedWins } from "../history/types.js"
 */

import { explain } from "../core/api.js";
import { h, icon } from "../core/dom.js";
import { openSheet } from "../core/sheet.js";
import { t, tone } from "../core/texts.js";
import { toast } from "../core/toast.js";
import { chips } from "../history/frame.js";
import { pagedList } from "../history/paging.js";
import { query } from "../history/words.js";
import { faceOf, nameOf } from "./people.js";

/** @typedef {{ fact: "paid" | "passed", person: string, other: string | null }} Asked */

/** @type {(app: App, luck: Luck, person: string) => HTMLElement} */
export function balances(app, luck, person) {
  const name = nameOf(luck, person);
  const widest = Math.max(1, ...luck.balances.map(({ paid, received }) => Math.abs(received - paid)));

  /** @param {Balance} balance */
  function row({ other, paid, received }) {
    const [net, theirs] = [received - paid, other ? nameOf(luck, other) : t("sheet.house")];
    const title = t("luck.balances.pair", { name, other: theirs });
    return h(
      "button",
      {
        class: `row luck-balance ${tone(net)}-bar`,
        "--share": Math.abs(net) / widest,
        onclick: () => openHands(app, luck, title, { fact: "paid", person, other }),
      },
      faceOf(luck, other),
      h(
        "span",
        { class: "grow" },
        h("bdi", {}, theirs),
        other && h("span", { class: "hint" }, t("luck.balances.figures", { paid, received })),
      ),
      chips(net),
      icon("next"),
    );
  }

  return h(
    "section",
    { class: "card luck-card", "aria-label": t("luck.balances") },
    h("h2", {}, t("luck.balances")),
    h("p", { class: "hint" }, t("luck.balances.hint", { name })),
    h("div", {}, luck.balances.map(row)),
  );
}

/** @type {(app: App, luck: Luck, passed: PassedWins[]) => HTMLElement} */
export function passes(app, luck, passed) {
  /** @param {PassedWins} pair */
  function row({ person, other, passed: times, taken }) {
    const names = { name: nameOf(luck, person), other: other ? nameOf(luck, other) : t("luck.a_computer") };
    const title = t("luck.passes.pair", names);
    return h(
      "button",
      {
        class: "row luck-pass",
        onclick: () => openHands(app, luck, title, { fact: "passed", person, other }),
      },
      h("span", { class: "luck-pair" }, faceOf(luck, person), faceOf(luck, other)),
      h(
        "span",
        { class: "grow" },
        h("span", {}, title),
        h("span", { class: "hint" }, t("luck.passes.figures", { passed: times, taken })),
      ),
      icon("next"),
    );
  }

  return h(
    "section",
    { class: "card luck-card", "aria-label": t("luck.passes") },
    h("h2", {}, t("luck.passes")),
    h("p", { class: "hint" }, t(passed.length ? "luck.passes.note" : "luck.passes.none")),
    h("div", {}, passed.map(row)),
  );
}

/** @type {(app: App, luck: Luck, title: string, asked: Asked) => Promise<void>} */
async function openHands(app, { room, game, period }, title, { fact, person, other }) {
  /** @param {string | number} before */
  async function fetchPage(before) {
    const wanted = query({ game, period: period.key, person, other, before });
    /** @type {DealingsPage} */
    const { hands, next } = await app.call(`/api/rooms/${room}/luck/${fact}?${wanted}`);
    return { items: hands, next };
  }

  /** @param {DealingHand} hand */
  function draw({ link, number, time, seat, other_seat: giver, amount }) {
    const place = { seat, open: true, passedWinOn: fact === "passed" ? giver : undefined };
    return [
      h(
        "button",
        { class: "row", onclick: () => app.go("replay", link, place) },
        h("b", {}, t(`viewer.number.${game}`, { number })),
        h("span", { class: "grow hint" }, time),
        fact === "paid" ? chips(amount) : amount > 1 && `×${amount}`,
        icon("replay"),
      ),
    ];
  }

  try {
    openSheet(title, await pagedList(fetchPage, { count: 0, draw, none: t("history.none"), onLonger() {} }));
  } catch (error) {
    toast(explain(error));
  }
}
