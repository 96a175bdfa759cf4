/**
 * The history page. `/app?history=<room>` opens it at one room.
 * @import { Page } from "../app/routes.js"
 * @import { Figures, Filter, HandsPage, Place, Played } from "./types.js"
 */

import { fill, h, iconButton, loadStyles } from "../core/dom.js";
import { notice } from "../core/notice.js";
import { t } from "../core/texts.js";
import { figuresCard } from "./figures.js";
import { handList, nextHands } from "./hands.js";
import { walletCard } from "./wallet.js";

const styles = loadStyles("/static/history/history.css");

const GAMES = ["chinchiro", "zhuoji"];
const RESULTS = ["won", "lost", "dealt_in"];

/** @type {{ filter: Filter, listed: HandsPage, scroll: number } | null} Where the person left for a replay. */
let left = null;

/** @type {Page} */
export async function page(root, app, room, leaving) {
  const resumed = left;
  left = null;
  /** @type {[{ rooms: Place[] }, unknown]} */
  const [{ rooms }] = await Promise.all([app.call("/api/history/rooms"), styles]);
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

  /** @param {HandsPage} [known] */
  async function draw(known) {
    const [turn, asked] = [++latest, { ...filter }];
    /** @param {string} cursor */
    const fetchPage = (cursor) => app.call(`/api/history?${new URLSearchParams({ ...asked, cursor })}`);
    /** @type {[HandsPage, { games: Figures[] }]} */
    const [listed, { games }] = await Promise.all([
      known ?? nextHands(fetchPage),
      app.call(`/api/history/figures?${new URLSearchParams({ room: asked.room, game: asked.game })}`),
    ]);
    // Each room has chips of its own, so the chart is always of one.
    charted = placeOf(asked.room) ?? charted ?? placeOf(listed.hands[0]?.room) ?? rooms[0];
    const wallet = await walletCard(app, charted);
    if (turn !== latest) return;

    /** @param {Played} played */
    function replay({ link }) {
      if (!link) return;
      left = { filter: asked, listed, scroll: main.scrollTop };
      app.go("replay", link);
    }

    /** @param {string} id */
    const roomLabel = (id) => (rooms.length > 1 && !asked.room ? placeOf(id)?.label : undefined);
    fill(
      overview,
      wallet,
      games.map((figures) => figuresCard(figures, replay)),
    );
    fill(list, handList(listed, { fetchPage, roomLabel, replay }));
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
  const gameOptions = GAMES.map((game) => [game, t(`history.game.${game}`)]);
  const resultOptions = RESULTS.map((result) => [result, t(`history.outcome.${result}`)]);
  await draw(resumed?.listed);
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
