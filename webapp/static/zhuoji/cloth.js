/**
 * The table top, for the live table and the viewer alike: the seats around a hub.
 * @import { Scene } from "../core/games.js"
 * @import { Happening, View } from "./types.js"
 */

import { fill, h } from "../core/dom.js";
import { play } from "../core/sound.js";
import { playerName, t } from "../core/texts.js";
import { callOut, calls, fly } from "./calls.js";
import { createSeat } from "./seat.js";
import { slot } from "./slot.js";
import { tile, tileName } from "./tiles.js";

/**
 * A scene, with what only a live match knows.
 * @typedef {Scene<View> & { standing?: { total: number, auto: boolean }[], progress?: string, live?: boolean }} Sitting
 */

/**
 * Where the seats go, by their number. Play runs anticlockwise from the viewer.
 * @type {Record<number, string[]>}
 */
const PLACES = { 2: ["near", "far"], 3: ["near", "right", "left"], 4: ["near", "right", "far", "left"] };

/** @param {HTMLElement} hand Where the near seat's discards come from. */
export function createCloth(hand) {
  const hub = h("div", { class: "mj-hub" });
  const grid = h("div", { class: "mj-grid" });
  const announcer = h("p", { class: "unseen", "aria-live": "polite" });
  const element = h("div", { class: "mj-cloth" }, grid, announcer);
  const [showSeats, showHub] = [slot(grid), slot(hub)];
  /** @type {ReturnType<typeof createSeat>[]} */
  let seats = [];
  /** @type {number | undefined} */
  let heard;

  /** @param {Sitting} sitting */
  function draw(sitting) {
    const { view, animate, progress, live } = sitting;
    const [count, near] = [sitting.players.length, sitting.seat ?? 0];
    const placeOf = (/** @type {number} */ seat) =>
      (PLACES[count] ?? PLACES[4])[(seat - near + count) % count];
    showSeats([view.seats.length, count, near], () => {
      seats = view.seats.map((_, seat) => createSeat(placeOf(seat)));
      return [hub, ...seats.map((seat) => seat.element)];
    });
    grid.dataset.seats = String(count);
    for (const [index, seat] of seats.entries()) seat.draw(sitting, index);

    const shown = view.flip?.tile ?? view.ending?.tile ?? view.offer?.tile;
    hub.dataset.turn = view.turn === null || view.ending ? "" : placeOf(view.turn);
    const chickens = [...new Set([...view.fixed_chickens, ...view.weekday_chickens])];
    showHub([view.wall, shown, view.flip, progress, chickens], () => [
      h("small", {}, view.flip ? t("zhuoji.term.flip") : progress),
      shown ? tile(shown, view.flip ? "mj-turning" : "") : h("span", { class: "mj-arrow" }),
      h("span", { class: "mj-left" }, t("mahjong.wall_left", { count: view.wall })),
      chickens.length > 1 && chickenRow(chickens),
    ]);
    highlight(view.flip?.chickens ?? []);

    const isNews = view.latest?.number !== heard;
    heard = view.latest?.number;
    if (!isNews) return;
    if (!animate) for (const stale of element.querySelectorAll(".mj-call")) stale.remove();
    // A jump in the viewer is no news, but a live table calls out under reduced motion too.
    if (view.latest && (animate || live)) announce(sitting, view.latest);
  }

  /**
   * @param {Sitting} sitting
   * @param {Happening} happening
   */
  function announce({ view, players, seat: viewer, animate, live, speed = 1 }, happening) {
    const words = calls(view, happening);
    const places = happening.seats.map((seat) => seats[seat].element);
    if (words.length) for (const place of places.length ? places : [grid]) callOut(place, words, speed);
    const [actor] = happening.seats;
    if (view.offer?.kind === "discard") {
      const { river, rack } = seats[actor];
      if (animate && river.lastElementChild)
        fly(river.lastElementChild, actor === (viewer ?? 0) ? hand : rack, speed);
      play("tile");
    }
    if (live && happening.tile) {
      const names = happening.seats.map((seat) => playerName(players, seat)).join(t("web.comma"));
      fill(announcer, `${names}: ${[...words, tileName(happening.tile)].join(" ")}`);
    }
  }

  /** @param {string[]} kinds Tints every tile of these kinds that lies open. */
  function highlight(kinds) {
    for (const face of grid.querySelectorAll(".mj-tile")) {
      face.classList.toggle("lit", kinds.includes(face.getAttribute("data-tile") ?? ""));
    }
  }

  return { element, draw, highlight };
}

/** @param {string[]} kinds Those that are chickens whatever the flip turns up. */
const chickenRow = (kinds) =>
  h(
    "div",
    { class: "mj-chickens", role: "group", "aria-label": t("mahjong.chickens") },
    h("small", {}, t("mahjong.chickens")),
    kinds.map((kind) => tile(kind)),
  );
