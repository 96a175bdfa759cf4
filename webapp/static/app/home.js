/**
 * The home page: a group's hall first, then something to play at once, and the private rooms.
 * @import { HomeModule } from "../core/games.js"
 * @import { HomeRoom } from "./types.js"
 * @import { Page } from "./routes.js"
 */

import { oneAtATime } from "../core/actions.js";
import { explain } from "../core/api.js";
import { fill, h, icon, iconButton } from "../core/dom.js";
import { loadParts } from "../core/games.js";
import { shownName } from "../core/names.js";
import { recall, remember } from "../core/preferences.js";
import { languageChoice, muteButton } from "../core/settings.js";
import { openSheet } from "../core/sheet.js";
import { t } from "../core/texts.js";
import { toast } from "../core/toast.js";
import { progress, tableName } from "../hall/card.js";
import { clubName, createHall, ready as hallReady } from "../hall/hall.js";
import { openRules } from "../rules/differences.js";
import { leagueOf } from "./league.js";
import { dailyButton, walletLine } from "./wallet.js";

/** @type {Page} Its id, if any, is the group whose hall to show. */
export async function page(root, app, id, leaving) {
  const [club, rooms] = [h("div", { class: "home-list home-club" }), h("div", { class: "home-list" })];

  /** @returns {Promise<HomeRoom[]>} */
  async function load() {
    /** @type {{ rooms: HomeRoom[] }} */
    const { rooms } = await app.call("/api/home");
    if (!id || rooms.some((room) => room.id === id)) return rooms;
    // Somebody who follows a group's link before they have played there.
    const linked = await app
      .call(`/api/rooms/${encodeURIComponent(id)}/hall`)
      .catch((error) => toast(explain(error)));
    return linked ? [...rooms, linked] : rooms;
  }

  /** @param {HomeRoom[]} all */
  function drawPrivateRooms(all) {
    const hasGroup = all.some((room) => room.group);
    fill(
      rooms,
      all.filter((room) => !room.group).map((room) => roomCard(room, room.private && !hasGroup)),
      !hasGroup && h("p", { class: "hint" }, t("home.groups", { bot: app.session.bot })),
    );
  }

  const refresh = async () => drawPrivateRooms((await app.call("/api/home")).rooms);

  /** @type {(groups: HomeRoom[], shown: HomeRoom) => void} */
  function drawClub(groups, shown) {
    remember("club", shown.id);
    const tabs = groups.map((room) =>
      h(
        "button",
        { "aria-pressed": room === shown, onclick: () => app.replace("home", room.id) },
        clubName(room),
      ),
    );
    fill(club, tabs.length > 1 && h("nav", { class: "hall-tabs" }, tabs), createHall(app, shown, leaving));
  }

  /** @param {[string, HomeModule]} listed */
  function gameCard([game, { pieces, starts, background, lesson }]) {
    const buttons = starts.map(({ label, quick }) => {
      const onclick = oneAtATime(async () =>
        app.go("table", (await app.call("/api/tables", { game, quick })).table),
      );
      return h("button", { class: "button", onclick }, t(label));
    });
    return h(
      "section",
      { class: "home-game", "--felt": background, "aria-label": t(`game.${game}`) },
      h("div", {}, h("h2", {}, t(`game.${game}`)), h("p", {}, t(`home.about.${game}`))),
      h("div", { class: "home-pieces" }, pieces()),
      h("div", { class: "home-starts" }, buttons),
      h(
        "div",
        { class: "home-guides" },
        lesson && h("a", { href: lesson.href }, icon("play"), t(lesson.label)),
        h("button", { onclick: () => openRules(game, {}) }, icon("help"), t("rules.standard")),
      ),
    );
  }

  /** @type {(room: HomeRoom, showsTasks: boolean) => HTMLElement} */
  function roomCard({ id, title, private: own, wallet, daily_ready, tables }, showsTasks) {
    const name = own ? t("web.own_room") : (shownName(title, 40) ?? t("web.a_group"));
    return h(
      "section",
      { class: "card home-room", "aria-label": name },
      h(
        "div",
        { class: "row" },
        h("div", { class: "grow wallet" }, h("h2", { class: "hint" }, name), walletLine(wallet)),
        daily_ready && dailyButton(app, id, refresh, "primary"),
      ),
      tables.map((table) =>
        h(
          "button",
          { class: "row", onclick: () => app.go("table", table.id) },
          h(
            "span",
            { class: "grow" },
            t(`game.${table.game}`),
            h("p", { class: "hint" }, `${tableName(table)} · ${progress(table)}`),
          ),
          h("span", { class: "home-status" }, t(table.status === "lobby" ? "home.lobby" : "home.rejoin")),
          icon("next"),
        ),
      ),
      leagueOf(app, id, showsTasks),
      own &&
        h(
          "button",
          { class: "row home-manage", onclick: () => app.go("club", id) },
          h("span", { class: "grow" }, t("club.title")),
          icon("next"),
        ),
    );
  }

  const [games, all] = await Promise.all([loadParts("home"), load(), hallReady]);
  if (leaving.aborted) return;
  const groups = all.filter((room) => room.group);
  club.hidden = !groups.length;
  if (groups.length) drawClub(groups, firstOf(groups, id));
  drawPrivateRooms(all);
  root.append(
    h(
      "header",
      { class: "bar home-bar" },
      h(
        "div",
        { class: "bar-title" },
        h("h1", {}, "Oyako"),
        h("p", { class: "hint" }, shownName(app.session.name)),
      ),
      iconButton("chart", t("history.title"), () => app.go("history")),
      muteButton(),
      iconButton("globe", t("web.language"), () =>
        openSheet(t("web.language"), languageChoice(app.setLanguage)),
      ),
    ),
    h("main", { class: "home" }, club, h("div", { class: "home-list" }, [...games].map(gameCard)), rooms),
  );
  // What is on screen stands if a refresh fails.
  document.addEventListener("visibilitychange", () => document.hidden || refresh().catch(() => {}), {
    signal: leaving,
  });
}

/**
 * The group that was asked for, or else one where they have a seat, the one last seen, or the busiest.
 * @type {(groups: HomeRoom[], asked: string) => HomeRoom}
 */
const firstOf = (groups, asked) =>
  groups.find(({ id }) => id === asked) ??
  groups.find(({ tables }) => tables.some(({ offer }) => offer === "return")) ??
  groups.find(({ id }) => id === recall("club", "")) ??
  groups.reduce((busiest, room) => (room.tables.length > busiest.tables.length ? room : busiest));
