/**
 * A room's part of the home page that comes from play: a running event, tasks, level, streaks and rankings.
 * @import { Child } from "../core/dom.js"
 * @import { App } from "./routes.js"
 * @import { Prospects, Standings } from "./types.js"
 */

import { fill, h, icon } from "../core/dom.js";
import { number, signed, t } from "../core/texts.js";
import { eventTime, eventTitle, localTime, openRankings } from "./rankings.js";

/**
 * Fills itself in. If that fails it stays empty, and the wallet and tables above it still serve.
 * @param {App} app
 * @param {string} room
 * @param {boolean} unfolded Whether the tasks show without a tap.
 */
export function leagueOf(app, room, unfolded) {
  const element = h("div", { class: "league" });
  Promise.all([app.call(`/api/rooms/${room}/tasks`), app.call(`/api/rooms/${room}/top`)]).then(
    ([prospects, standings]) => {
      const onclick = () => openRankings(app, room, standings);
      fill(
        element,
        eventRow(standings, onclick),
        tasks(prospects, unfolded),
        rankingsRow(standings, onclick),
      );
    },
    () => {},
  );
  return element;
}

/** @type {(standings: Standings, onclick: () => void) => Child} */
const eventRow = ({ event }, onclick) =>
  event?.running &&
  h(
    "button",
    { class: "row league-event", onclick },
    icon("gift"),
    h("span", { class: "grow" }, h("b", {}, eventTitle(event)), h("p", { class: "hint" }, eventTime(event))),
    icon("next"),
  );

/** @type {(standings: Standings, onclick: () => void) => Child} */
function rankingsRow({ boards }, onclick) {
  const place = boards.find((board) => board.you)?.you?.place;
  return h(
    "button",
    { class: "row", onclick },
    h("span", { class: "grow" }, t("home.rankings")),
    place && h("span", { class: "home-status" }, t("home.place", { place })),
    icon("next"),
  );
}

/** @type {(prospects: Prospects, unfolded: boolean) => Child} */
function tasks({ tasks, level, streaks, ends }, unfolded) {
  const done = tasks.filter((task) => task.done).length;
  const levelName = t("tasks.level", { level: level.number });
  return h(
    "details",
    { open: unfolded },
    h(
      "summary",
      { class: "row" },
      h("span", { class: "grow" }, t("home.tasks", { done, all: tasks.length })),
      h("span", { class: "home-status" }, levelName),
      icon("next"),
    ),
    h(
      "div",
      { class: "league-goals" },
      tasks.map((task) => goal(t(task.text, { goal: task.goal }), task.progress, task.goal, task.chips)),
      streaks.filter(({ wins }) => wins > 0).map(streak),
      level.goal && goal(t("home.next_level", { level: level.number + 1 }), level.progress, level.goal, null),
      h(
        "p",
        { class: "hint" },
        level.gift && [t("tasks.gift", { ...level.gift }), h("br")],
        t("home.tasks_note", { time: localTime(ends) }),
      ),
    ),
  );
}

/** @param {Prospects["streaks"][number]} going */
function streak({ game, wins, bonuses }) {
  const next = bonuses.find((bonus) => !bonus.done);
  return goal(t(`home.streak.${game}`), wins, next?.wins ?? wins, next?.chips ?? null);
}

/** @type {(label: string, progress: number, needed: number, chips: number | null) => HTMLElement} */
const goal = (label, progress, needed, chips) =>
  h(
    "div",
    { class: progress < needed ? "league-goal" : "league-goal done" },
    h("span", {}, label),
    h("b", { class: "gain" }, progress >= needed && icon("check"), chips && signed(chips)),
    h("span", { class: "meter", "--share": progress / needed }),
    h("span", { class: "hint" }, `${number(progress)}/${number(needed)}`),
  );
