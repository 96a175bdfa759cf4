/**
 * A room's score sheet. `/app?sheet=<room>` opens it, and a period's key may follow the room's id.
 * @import { App, Page } from "../app/routes.js"
 * @import { Sheet, SheetPart } from "./types.js"
 */

import { oneAtATime } from "../core/actions.js";
import { h, icon, iconButton, loadStyles, reducedMotion } from "../core/dom.js";
import { loadParts } from "../core/games.js";
import { shownName } from "../core/names.js";
import { download } from "../core/telegram.js";
import { signed, t } from "../core/texts.js";
import { toast } from "../core/toast.js";
import { bar, segments, styles } from "./frame.js";
import { matchList } from "./matches.js";
import { periodBar } from "./period.js";
import { choosingPage } from "./place.js";
import { asText, podium, scores } from "./scores.js";
import { gameName, ID_LENGTH, personName, query } from "./words.js";

const ownStyles = loadStyles("/static/history/sheet.css");

/** @type {Page} */
export async function page(root, app, id, leaving) {
  const room = encodeURIComponent(id.slice(0, ID_LENGTH));
  const [games] = await Promise.all([loadParts("history"), styles, ownStyles]);
  const roomName = h("bdi");
  const first = { period: id.slice(ID_LENGTH).replace("_", "~"), game: "", person: "" };

  const { main, resume } = await choosingPage(app, leaving, first, async ({ chosen, choose, ...paging }) => {
    /** @type {Sheet} */
    const sheet = await app.call(`/api/rooms/${room}/sheet?${query({ ...chosen, person: "" })}`);
    const part = sheet.total ?? sheet.games.at(0);
    const filter = { ...chosen, period: sheet.period.key };
    roomName.textContent = shownName(sheet.room_name, 40) ?? t("web.a_group");

    /** @param {string} person */
    async function showMatchesOf(person) {
      await choose({ person });
      const behavior = reducedMotion() ? "auto" : "smooth";
      if (person) root.querySelector(".past-detail")?.scrollIntoView({ behavior });
    }

    const choices = [...new Set([...sheet.choices, chosen.game].filter(Boolean))];
    return [
      h(
        "div",
        { class: "past-overview" },
        h(
          "section",
          { class: "past-felt" },
          periodBar(app, room, sheet.period, (period) => choose({ period, person: "" })),
          part
            ? [summary(sheet, part), podium(sheet.room, part)]
            : h("p", { class: "past-none" }, t("sheet.empty")),
        ),
        (choices.length > 1 || chosen.game !== "") &&
          segments(
            [["", t("history.game.all")], ...choices.map((game) => [game, gameName(game)])],
            chosen.game,
            (game) => choose({ game, person: "" }),
          ),
        part && [
          scores(sheet, part, games, chosen.person, showMatchesOf),
          saving(app, sheet, chosen.game),
          wayToLuck(() => app.go("luck", room, { chosen: filter })),
        ],
      ),
      part &&
        h(
          "section",
          { class: "past-detail", "aria-label": t("matches.title") },
          matchesHeading(part, chosen.person, () => showMatchesOf("")),
          await matchList(app, `/api/rooms/${room}/matches`, filter, { games, ...paging }),
        ),
    ];
  });
  const own = iconButton("chart", t("history.title"), () => app.go("history", room));
  root.append(bar(app, t("sheet.title"), roomName, own), main);
  resume();
}

/** @type {(sheet: Sheet, part: SheetPart) => HTMLElement} */
function summary({ played, zone }, { game, hands, rows }) {
  const own = rows.find((row) => row.you);
  const counts = [t("history.count", { count: hands }), t("sheet.players", { count: rows.length })];
  return h(
    "p",
    { class: "scores-summary" },
    [game && gameName(game), ...counts].filter(Boolean).join(" · "),
    own && [" · ", h("span", { class: "scores-own" }, `${t("sheet.you")}\u00a0${signed(own.net)}`)],
    h("small", {}, `${played} · ${zone}`),
  );
}

/** @type {(part: SheetPart, person: string, showAll: () => void) => HTMLElement} */
function matchesHeading({ rows }, person, showAll) {
  const index = rows.findIndex((row) => row.person === person);
  return h(
    "header",
    { class: "past-heading" },
    h("h2", {}, index < 0 ? t("matches.title") : t("matches.of", { name: personName(rows, index) })),
    person !== "" && h("button", { class: "button small", onclick: showAll }, t("matches.everybody")),
  );
}

/** @param {() => void} onclick */
const wayToLuck = (onclick) =>
  h(
    "button",
    { class: "card row scores-luck", onclick },
    icon("dial"),
    h(
      "span",
      { class: "grow" },
      h("b", {}, t("luck.invitation")),
      h("p", { class: "hint" }, t("luck.invitation.hint")),
    ),
    icon("next"),
  );

/** @type {(app: App, sheet: Sheet, game: string) => HTMLElement} */
function saving(app, sheet, game) {
  /** @param {"png" | "csv"} kind */
  const save = (kind) =>
    oneAtATime(async () => {
      const wanted = query({ period: sheet.period.key, game });
      const { path, name } = (await app.call(`/api/rooms/${sheet.room}/sheet/export?${wanted}`, {}))[kind];
      download(location.origin + path, name);
    });

  async function copy() {
    try {
      await navigator.clipboard.writeText(asText(sheet));
      toast(t("sheet.copied"));
    } catch {
      toast(t("sheet.not_copied"));
    }
  }

  return h(
    "div",
    { class: "scores-saving" },
    h("button", { class: "button primary", onclick: save("png") }, icon("download"), t("sheet.picture")),
    h("button", { class: "button", onclick: save("csv") }, t("sheet.csv")),
    h("button", { class: "button", onclick: copy }, t("sheet.copy")),
  );
}
