/**
 * A person's own history. `/app?history=<room>` opens it at one room.
 * @import { App, Page } from "../app/routes.js"
 * @import { Child } from "../core/dom.js"
 * @import { HistoryModule } from "../core/games.js"
 * @import { Drawing } from "./place.js"
 * @import { Place, Played, Statistics } from "./types.js"
 */

import { openOwnHand } from "../app/replay.js";
import { h, loadStyles } from "../core/dom.js";
import { GAMES, loadParts } from "../core/games.js";
import { shownName } from "../core/names.js";
import { notice } from "../core/notice.js";
import { t } from "../core/texts.js";
import { figuresCard, opponentsCard, winnings } from "./figures.js";
import { bar, segments, styles } from "./frame.js";
import { favouriteList, handList } from "./hands.js";
import { matchList } from "./matches.js";
import { periodBar } from "./period.js";
import { choosingPage } from "./place.js";
import { walletCard } from "./wallet.js";
import { gameName, personName, query } from "./words.js";

const ownStyles = loadStyles("/static/history/history.css");

/** @typedef {Record<"tab" | "room" | "game" | "period" | "person" | "result", string>} Choices Empty is any. */

/**
 * What a tab is drawn from.
 * @typedef {Drawing<Choices> & {
 *   app: App, rooms: Place[], games: Map<string, HistoryModule>, roomLabel: (room: string) => string | undefined
 * }} Tab
 */

/** @type {Record<string, [label: string, draw: (tab: Tab) => Promise<Child[]>]>} */
const TABS = {
  matches: ["matches.title", matchesTab],
  figures: ["history.statistics", figuresTab],
  hands: ["history.hands", handsTab],
  favourites: ["history.favourites", favouritesTab],
};
const RESULTS = ["won", "lost"];
const ONE_ROOMS_PERIOD = /^(season|event)/;

/** @type {Page} */
export async function page(root, app, room, leaving) {
  const [known, games] = await Promise.all([
    app.call("/api/history/rooms"),
    loadParts("history"),
    styles,
    ownStyles,
  ]);
  /** @type {Place[]} */
  const places = known.rooms;
  const rooms = places.map(({ id, label }) => ({ id, label: shownName(label, 40) ?? t("web.a_group") }));
  root.append(bar(app, t("history.title")));
  if (rooms.length === 0) return root.append(notice(t("history.title"), t("history.empty")));

  const opened = rooms.length === 1 ? rooms[0] : rooms.find((place) => place.id === room);
  /** @type {Choices} */
  const first = { tab: "matches", room: opened?.id ?? "", game: "", period: "", person: "", result: "" };
  const { main, resume } = await choosingPage(app, leaving, first, async (drawing) => {
    const { chosen, choose } = drawing;
    /** @param {string} id */
    const roomLabel = (id) => (chosen.room ? undefined : rooms.find((place) => place.id === id)?.label);
    const period = ONE_ROOMS_PERIOD.test(chosen.period) ? "" : chosen.period;
    return [
      h(
        "div",
        { class: "history-filters" },
        choice(
          "room",
          rooms.map(({ id, label }) => [id, label]),
          chosen,
          (changes) => choose({ ...changes, period, person: "" }),
        ),
        choice(
          "game",
          GAMES.map((game) => [game, gameName(game)]),
          chosen,
          choose,
        ),
        segments(
          Object.entries(TABS).map(([tab, [label]]) => [tab, t(label)]),
          chosen.tab,
          (tab) => choose({ tab }),
        ),
      ),
      ...(await TABS[chosen.tab][1]({ ...drawing, app, rooms, games, roomLabel })),
    ];
  });
  root.append(main);
  resume();
}

/**
 * @param {keyof Choices} name
 * @param {string[][]} options Values with their labels.
 * @param {Choices} chosen
 * @param {Tab["choose"]} choose
 */
const choice = (name, options, chosen, choose) =>
  h(
    "select",
    { "aria-label": t(`history.${name}`), onchange: (event) => choose({ [name]: event.target.value }) },
    [["", t(`history.${name}.all`)], ...options].map(([value, label]) =>
      h("option", { value, selected: value === chosen[name] }, label),
    ),
  );

/** @type {(tab: Tab) => Promise<Statistics>} */
const statisticsOf = ({ app, chosen: { room, game, period } }) =>
  app.call(`/api/history/statistics?${query({ room, game, period })}`);

/** @type {(tab: Tab, statistics: Statistics) => HTMLElement} */
const winningsCard = ({ app, chosen, choose }, { period, curve }) =>
  h(
    "section",
    { class: "past-felt", "aria-label": t("history.winnings") },
    period && periodBar(app, chosen.room, period, (words) => choose({ period: words })),
    curve.length > 0
      ? [winnings(curve), h("p", { class: "hint history-note" }, t("history.winnings.note"))]
      : h("p", { class: "past-none" }, t("sheet.empty")),
  );

/** @param {Tab} tab */
async function matchesTab(tab) {
  const { room, game, period, person } = tab.chosen;
  const [statistics, list] = await Promise.all([
    statisticsOf(tab),
    matchList(tab.app, "/api/history/matches", { room, game, period, person }, tab),
  ]);
  const met = statistics.games.flatMap((each) => each.opponents);
  const people = [...new Map(met.map((opponent) => [opponent.person, opponent])).values()];
  const options = people.map((opponent, index) => [opponent.person, personName(people, index)]);
  if (person && !people.some((opponent) => opponent.person === person))
    options.push([person, t("history.person.unmet")]);
  return [
    h("div", { class: "past-overview" }, winningsCard(tab, statistics)),
    h(
      "section",
      { class: "past-detail", "aria-label": t("matches.title") },
      h(
        "header",
        { class: "past-heading" },
        h("h2", {}, t("matches.title")),
        options.length > 0 && choice("person", options, tab.chosen, tab.choose),
      ),
      list,
    ),
  ];
}

/** @param {Tab} tab */
async function figuresTab(tab) {
  const { app, rooms, games, chosen, choose } = tab;
  /** @type {[Statistics, { games: { game: string, best: Played | null }[] }]} */
  const [statistics, ever] = await Promise.all([
    statisticsOf(tab),
    app.call(`/api/history/figures?${query({ room: chosen.room, game: chosen.game })}`),
  ]);
  /** @param {string} game */
  const bestAt = (game) => ever.games.find((each) => each.game === game)?.best;
  /** @param {Played} played */
  const replay = ({ link, seat }) => link && openOwnHand(app, link, seat);
  // Each room has chips of its own, so the balance is always of one.
  const charted = chosen.room || ever.games.find((each) => each.best)?.best?.room;
  return [
    h(
      "div",
      { class: "past-overview" },
      winningsCard(tab, statistics),
      statistics.games.map((each) => figuresCard(each, games.get(each.game), bestAt(each.game), replay)),
    ),
    h(
      "div",
      { class: "past-detail" },
      statistics.games
        .filter((each) => each.opponents.length > 0)
        .map((each) =>
          opponentsCard(each, games.get(each.game), (person) =>
            choose({ tab: "matches", game: each.game, person }),
          ),
        ),
      await walletCard(app, rooms.find((place) => place.id === charted) ?? rooms[0]),
    ),
  ];
}

/** @param {Tab} tab */
async function handsTab(tab) {
  const { room, game, result } = tab.chosen;
  const results = new Set([...RESULTS, ...[...tab.games.values()].flatMap((own) => own.results ?? [])]);
  const options = [...results].map((each) => [each, t(`history.outcome.${each}`)]);
  return [
    h(
      "section",
      { class: "card history-hands", "aria-label": t("history.hands") },
      h(
        "header",
        { class: "past-heading" },
        h("h2", {}, t("history.hands")),
        choice("result", options, tab.chosen, tab.choose),
      ),
      await handList(tab.app, { room, game, result }, tab),
    ),
  ];
}

/** @param {Tab} tab */
async function favouritesTab(tab) {
  const list = await favouriteList(tab.app, tab.chosen, tab);
  return [h("section", { class: "card history-hands", "aria-label": t("history.favourites") }, list)];
}
