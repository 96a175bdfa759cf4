/**
 * A room's rankings, as a sheet.
 * @import { App } from "./routes.js"
 * @import { Contest, Placing, Standings } from "./types.js"
 */

import { explain } from "../core/api.js";
import { fill, h } from "../core/dom.js";
import { nameAmong, shownName } from "../core/names.js";
import { openSheet } from "../core/sheet.js";
import { language, signed, t, tone } from "../core/texts.js";
import { toast } from "../core/toast.js";

/** @param {number} at Shown by the device's clock, whatever the room's time zone. */
export const localTime = (at) =>
  new Date(at).toLocaleString(language(), {
    month: "short",
    day: "numeric",
    hour: "numeric",
    minute: "2-digit",
  });

/** @param {Contest} event */
export const eventTitle = ({ name, game }) => shownName(name, 40) ?? t(`event.title.${game}`);

/** @param {Contest} event */
export function eventTime({ game, ends, running }) {
  const time = localTime(ends);
  return t(running ? "home.event_until" : "home.event_ended", { game: t(`game.${game}`), time });
}

/**
 * @param {App} app
 * @param {string} room
 * @param {Standings} first Shown at once, while fresh ones are fetched.
 */
export function openRankings(app, room, first) {
  const body = h("div", { class: "league-boards" });
  let wanted = first.period;

  /** @param {Standings["period"]} period */
  async function choose(period) {
    wanted = period;
    try {
      const standings = await app.call(`/api/rooms/${room}/top?period=${period}`);
      if (period === wanted) draw(standings);
    } catch (error) {
      toast(explain(error));
    }
  }

  /** @param {Standings} standings */
  function draw({ period, periods, season, event, boards, barred }) {
    const choices = periods.map((each) =>
      h(
        "button",
        { "aria-pressed": each.period === period, onclick: () => choose(each.period) },
        t(each.text, { season }),
      ),
    );
    const isPlaced = boards.some((board) => board.you);
    fill(
      body,
      h("div", { class: "segments" }, choices),
      period === "event" &&
        event &&
        h(
          "div",
          { class: "grow" },
          h("h3", {}, eventTitle(event)),
          h("p", { class: "hint" }, eventTime(event)),
        ),
      boards.map(({ text, rows, you }) =>
        h(
          "section",
          { "aria-label": t(text) },
          h("h3", { class: "hint" }, t(text)),
          rows.map((row, index) => placing(row, nameAmong(rows, index))),
          you && !rows.some((row) => row.you) && placing(you, shownName(you.name)),
        ),
      ),
      !boards.length && h("p", {}, t("top.nobody")),
      !isPlaced && h("p", { class: "hint" }, t(barred ? "top.barred" : "top.unplaced")),
    );
  }

  draw(first);
  openSheet(t("home.rankings"), body);
  choose(first.period);
}

/** @type {(row: Placing, shown: string | null) => HTMLElement} */
const placing = ({ place, name, chips, you, medal }, shown) =>
  h(
    "div",
    { class: you ? "row you" : "row" },
    h("span", { class: "league-place", "data-medal": medal && place }, place),
    h("bdi", { class: "grow" }, shown ?? t(name === null ? "top.erased" : "web.somebody")),
    h("b", { class: tone(chips) }, signed(chips)),
  );
