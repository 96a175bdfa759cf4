/**
 * The history page. `/app?history=<room>` opens it at one room.
 * @import { Page } from "../app/routes.js"
 * @import { Figures } from "./figures.js"
 * @import { HandsPage, Place, Played } from "./types.js"
 */

import { openOwnHand } from "../app/replay.js";
import { fill, h, iconButton, loadStyles } from "../core/dom.js";
import { GAMES, loadParts } from "../core/games.js";
import { shownName } from "../core/names.js";
import { notice } from "../core/notice.js";
import { t } from "../core/texts.js";
import { figuresCard } from "./figures.js";
import { firstHands, handList } from "./hands.js";
import { walletCard } from "./wallet.js";
import { gameName } from "./words.js";

const styles = loadStyles("/static/history/history.css");

/** @typedef {{ room: string, game: string, result: string }} Filter An empty value filters nothing. */

const RESULTS = ["won", "lost"];

/** @type {Page} */
export async function page(root, app, room, leaving) {
  /** @type {{ filter: Filter, count: number, scroll: number } | undefined} */
  const resumed = app.place();
  const [known, games] = await Promise.all([app.call("/api/history/rooms"), loadParts("history"), styles]);
  /** @type {Place[]} */
  const places = known.rooms;
  const rooms = places.map(({ id, label }) => ({ id, label: shownName(label, 40) ?? t("web.a_group") }));
  const back = iconButton("back", t("web.back"), app.back);
  root.append(
    h("header", { class: "bar" }, back, h("div", { class: "bar-title" }, h("h1", {}, t("history.title")))),
  );
  if (rooms.length === 0) return root.append(notice(t("history.title"), t("history.empty")));

  /** @param {string | undefined} id */
  const placeOf = (id) => rooms.find((place) => place.id === id);
  const filter = resumed?.filter ?? { room: placeOf(room)?.id ?? "", game: "", result: "" };
  const overview = h("div", { class: "history-overview" });
  const list = h("div", { class: "history-list" });
  const main = h("main", { class: "history" });
  /** @type {Place | undefined} */
  let charted;
  let latest = 0;

  /** @param {number} count How many hands to list, if more than a page. */
  async function draw(count = 0) {
    const [turn, asked] = [++latest, { ...filter }];
    /** @param {string} cursor */
    const fetchPage = (cursor) => app.call(`/api/history?${new URLSearchParams({ ...asked, cursor })}`);
    /** @type {[HandsPage, { games: Figures[] }]} */
    const [listed, totals] = await Promise.all([
      firstHands(fetchPage, count),
      app.call(`/api/history/figures?${new URLSearchParams({ room: asked.room, game: asked.game })}`),
    ]);
    // Each room has chips of its own, so the chart is always of one.
    charted = placeOf(asked.room) ?? charted ?? placeOf(listed.hands[0]?.room) ?? rooms[0];
    const wallet = await walletCard(app, charted);
    if (turn !== latest) return;

    function keepPlace() {
      if (!leaving.aborted)
        app.keepPlace({ filter: asked, count: listed.hands.length, scroll: main.scrollTop });
    }

    /** @param {Played} played */
    function replay({ link, seat }) {
      keepPlace();
      if (link) openOwnHand(app, link, seat);
    }

    /** @param {string} id */
    const roomLabel = (id) => (rooms.length > 1 && !asked.room ? placeOf(id)?.label : undefined);
    fill(
      overview,
      wallet,
      totals.games.map((figures) => figuresCard(figures, games.get(figures.game), replay)),
    );
    fill(list, handList(listed, { fetchPage, games, roomLabel, replay, onLonger: keepPlace }));
    main.onscroll = keepPlace;
    if (main.isConnected) keepPlace();
  }

  /** @type {(name: keyof Filter, value: string) => void} */
  function choose(name, value) {
    filter[name] = value;
    draw().catch((error) => leaving.aborted || app.fail(error));
  }

  /** @type {(name: keyof Filter, options: string[][]) => HTMLElement} Options are values with their labels. */
  const choice = (name, options) =>
    h(
      "select",
      { "aria-label": t(`history.${name}`), onchange: (event) => choose(name, event.target.value) },
      [["", t(`history.${name}.all`)], ...options].map(([value, label]) =>
        h("option", { value, selected: value === filter[name] }, label),
      ),
    );

  const roomOptions = rooms.map(({ id, label }) => [id, label]);
  const gameOptions = GAMES.map((game) => [game, gameName(game)]);
  const results = new Set([...RESULTS, ...[...games.values()].flatMap((own) => own.results ?? [])]);
  const resultOptions = [...results].map((result) => [result, t(`history.outcome.${result}`)]);
  await draw(resumed?.count);
  fill(
    main,
    overview,
    h(
      "section",
      { class: "card history-hands", "aria-label": t("history.hands") },
      h("header", {}, h("h2", {}, t("history.hands")), choice("result", resultOptions)),
      list,
    ),
  );
  root.append(
    h("div", { class: "history-filters" }, choice("room", roomOptions), choice("game", gameOptions)),
    main,
  );
  main.scrollTop = resumed?.scroll ?? 0;
}
