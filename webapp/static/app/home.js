/**
 * The home page: something to play at once, and each room's wallet and running tables.
 * @import { HomeModule } from "../core/games.js"
 * @import { HomeRoom } from "./types.js"
 * @import { Page } from "./routes.js"
 */

import { explain } from "../core/api.js";
import { fill, h, icon, iconButton } from "../core/dom.js";
import { loadParts } from "../core/games.js";
import { shownName } from "../core/names.js";
import { languageChoice, muteButton } from "../core/settings.js";
import { openSheet } from "../core/sheet.js";
import { play } from "../core/sound.js";
import { haptic } from "../core/telegram.js";
import { number, t } from "../core/texts.js";
import { toast } from "../core/toast.js";
import { openRules } from "../rules/differences.js";
import { leagueOf } from "./league.js";

/** @type {Page} */
export async function page(root, app, _id, leaving) {
  const rooms = h("div", { class: "home-list" });

  async function refresh() {
    /** @type {{ rooms: HomeRoom[] }} */
    const home = await app.call("/api/home");
    fill(
      rooms,
      home.rooms.map(roomCard),
      home.rooms.length < 2 && h("p", { class: "hint" }, t("home.groups", { bot: app.session.bot })),
    );
  }

  /** @type {(action: () => Promise<void>) => (event: { currentTarget: HTMLButtonElement }) => void} */
  const oneAtATime =
    (action) =>
    async ({ currentTarget: button }) => {
      button.disabled = true;
      await action().catch((error) => toast(explain(error)));
      button.disabled = false;
    };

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

  /** @type {(room: HomeRoom, index: number) => HTMLElement} */
  function roomCard({ id, title, private: own, wallet, daily_ready, tables }, index) {
    const claim = oneAtATime(async () => {
      const { chips } = await app.call(`/api/rooms/${id}/daily`, {});
      toast(t("home.claimed", { chips }));
      play("win");
      haptic("success");
      await refresh();
    });
    const name = own ? t("web.own_room") : (shownName(title, 40) ?? t("web.a_group"));
    return h(
      "section",
      { class: "card home-room", "aria-label": name },
      h(
        "div",
        { class: "row" },
        h(
          "div",
          { class: "grow wallet" },
          h("h2", { class: "hint" }, name),
          h(
            "p",
            {},
            icon("chip"),
            h("b", {}, number(wallet.balance)),
            wallet.held > 0 && h("small", {}, t("web.held", { chips: wallet.held })),
          ),
        ),
        daily_ready &&
          h("button", { class: "button primary small", onclick: claim }, icon("gift"), t("home.daily")),
      ),
      tables.map((table) =>
        h(
          "button",
          { class: "row", onclick: () => app.go("table", table.id) },
          h(
            "span",
            { class: "grow" },
            t(`game.${table.game}`),
            !own && table.host && h("p", { class: "hint" }, t("web.host", { name: shownName(table.host) })),
          ),
          h("span", { class: "home-status" }, t(table.status === "lobby" ? "home.lobby" : "home.rejoin")),
          icon("next"),
        ),
      ),
      leagueOf(app, id, index === 0),
    );
  }

  const [games] = await Promise.all([loadParts("home"), refresh()]);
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
    h("main", { class: "home" }, h("div", { class: "home-list" }, [...games].map(gameCard)), rooms),
  );
  // What is on screen stands if a refresh fails.
  document.addEventListener("visibilitychange", () => document.hidden || refresh().catch(() => {}), {
    signal: leaving,
  });
}
