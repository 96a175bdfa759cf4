/**
 * The table top, for live play, the lesson and replays alike. It draws one moment at a time, and moves each
 * tile from where it lay.
 * @import { Player } from "../../core/types.js"
 * @import { Happening, Tile, View } from "../types.js"
 * @import { Placed } from "./layout.js"
 * @import { Regions } from "./regions.js"
 * @import { Piece } from "./slots.js"
 */

import { fill, h } from "../../core/dom.js";
import { play } from "../../core/sound.js";
import { playerName, t } from "../../core/texts.js";
import { tileName } from "../tiles.js";
import { putAt } from "./boxes.js";
import { callOut, callsFor, voiceOf, wordsOf } from "./calls.js";
import { isChicken } from "./chickens.js";
import { throwCoins } from "./coins.js";
import { TIMES } from "./flights.js";
import { createHub } from "./hub.js";
import { layout, placeOf, riverLength } from "./layout.js";
import { createPieces } from "./pieces.js";
import { centreOf, regionsOf } from "./regions.js";
import { createSeat } from "./seat.js";
import { identify, isHeld, slotsOf } from "./slots.js";

/**
 * @typedef {object} Sitting
 * @property {View} view
 * @property {Player[]} players
 * @property {number | null} seat Who looks.
 * @property {boolean} animate
 * @property {boolean} [open] Whether to show every hand.
 * @property {number} [speed]
 * @property {string} [progress] Which hand of the match it is.
 * @property {{ total: number, auto: boolean }[]} [standing]
 * @property {number} [discarded] The id of the tile that the viewer has put down.
 * @property {boolean} [isCounting] Whether the chickens are lit, at the end of the hand.
 * @property {number[]} [spotlight] The seats whose payments are being counted.
 * @property {(number | undefined)[]} [nets] The chips that the hand came to, for the seats counted so far.
 */

/**
 * @typedef {object} Options
 * @property {boolean} [hasStrip]
 * @property {() => boolean} [hasTwoRows]
 * @property {number} [river] The longest that any will be, if that is known.
 * @property {() => void} [onArranged] Called when the regions have changed.
 * @property {(player: Player, voice: string) => boolean} [speak] Says whether a recorded voice spoke.
 */

const [CALL_MS, BANNER_MS, CHICKEN_GAP_MS] = [1300, 1600, 70];
/** How many seats onward each direction of the exchange is. */
const PASSED_ON = { right: 1, across: 2, left: -1 };

/** @param {Options} options */
export function createCloth({ hasStrip = false, hasTwoRows, river, onArranged, speak } = {}) {
  const hub = createHub();
  const [inlay, tray, layer, banner] = ["inlay", "tray", "seats", "banner-call"].map((name) =>
    h("div", { class: `mj-${name}` }),
  );
  const flip = h("div", { class: "mj-flipped", role: "group", "aria-label": t("zhuoji.term.flip") });
  const announcer = h("p", { class: "unseen", "aria-live": "polite" });
  const element = h("div", { class: "mj-table" }, inlay, tray, hub.element, layer, banner, announcer);
  const pieces = createPieces(element, (piece) => seats[piece.seat]?.groupOf(piece) ?? flip);

  /** @type {ReturnType<typeof createSeat>[]} */
  let seats = [];
  /** @type {Piece[]} */
  let identified = [];
  /** @type {Sitting | undefined} */
  let shown;
  /** @type {Regions} */
  let regions;
  let [width, height, seating, room] = [0, 0, "", ""];

  new ResizeObserver(([{ contentRect }]) => {
    if (!contentRect.width) return;
    ({ width, height } = contentRect);
    rearrange();
  }).observe(element);

  function rearrange() {
    if (shown) draw({ ...shown, animate: false });
  }

  /** @param {number} seat */
  const sideOf = (seat) => placeOf(seat, shown?.seat ?? 0, sides());

  /** A replay begins before everybody has sat down, so the view's seats may be fewer. */
  const sides = () => Math.max(2, shown?.players.length ?? 0);

  /** @param {Sitting} sitting */
  function draw(sitting) {
    const { view, seat: viewer, open, animate, speed = 1 } = sitting;
    shown = sitting;
    const isReseated = seatPlayers(sitting);
    const isArranged = arrange(sitting, isReseated);
    const slots = slotsOf(view, (seat) => !!open || seat === viewer || view.ending !== null);
    identified = identify(identified, slots, sitting.discarded);

    const reworded = seats.filter((seat, index) =>
      seat.draw(
        sitting,
        slots.filter((each) => each.seat === index),
      ),
    );
    const isHubReworded = hub.draw(sitting, sideOf);
    inlay.dataset.turn = hub.element.dataset.turn;
    const showsDiscard = view.offer?.seat !== viewer || !hasStrip;
    const motion = animate ? { speed, showsDiscard, ...ends(sitting) } : null;
    pieces.place(layout(identified, regions, sideOf), motion);
    markChickens(sitting);

    for (const seat of isArranged ? seats : reworded) seat.plate.fit();
    if (isArranged || isHubReworded) hub.fit();
    if (isArranged) onArranged?.();
  }

  /** @param {Sitting} sitting Tiles come from the centre, but for those that the viewer's neighbour passes on. */
  function ends({ view, seat }) {
    if (view.latest?.kind !== "exchanged" || !view.exchange || seat === null) {
      return { from: centreOf(regions.hub), to: centreOf(regions.hub) };
    }
    /** @param {number} steps */
    const rackAt = (steps) => centreOf(regions.racks[sideOf((seat + steps + seats.length) % seats.length)]);
    return { from: rackAt(-PASSED_ON[view.exchange]), to: rackAt(PASSED_ON[view.exchange]) };
  }

  /**
   * @param {Sitting} sitting
   * @returns {boolean} Whether anybody has moved.
   */
  function seatPlayers({ view, players, seat: viewer }) {
    const next = JSON.stringify([players, view.seats.length, viewer ?? 0]);
    if (next === seating) return false;
    seating = next;
    seats = view.seats.map((_, seat) => createSeat(players, seat, sideOf(seat)));
    fill(layer, ...seats.map((seat) => seat.element), flip);
    return true;
  }

  /**
   * @param {Sitting} sitting
   * @param {boolean} isReseated
   * @returns {boolean} Whether the regions have changed.
   */
  function arrange({ view }, isReseated) {
    if (!width) ({ width, height } = element.getBoundingClientRect());
    const count = sides();
    const next = {
      width,
      height,
      seats: count,
      river: river ?? riverLength(view, count),
      hasStrip,
      hasTwoRows: hasTwoRows?.() ?? false,
    };
    if (JSON.stringify(next) === room && !isReseated) return false;
    [room, regions] = [JSON.stringify(next), regionsOf(next)];
    element.style.setProperty("--u", `${regions.unit}px`);
    element.style.setProperty("--tray", `${regions.tray.height}px`);
    element.classList.toggle("wide", regions.isWide);
    inlay.dataset.seats = String(count);
    putAt(inlay, regions.felt);
    putAt(tray, regions.tray);
    const middle = centreOf(regions.hub).y;
    putAt(banner, { ...regions.felt, y: middle - 60 * regions.unit, height: 120 * regions.unit });
    for (const part of [hub, ...seats]) part.arrange(regions);
    return true;
  }

  /** @param {Sitting} sitting */
  function markChickens({ view, isCounting, spotlight }) {
    element.classList.toggle("counting", !!isCounting);
    let lit = 0;
    for (const { element: tile, piece } of pieces.all()) {
      const counts = isChicken(view, piece);
      const isGolden = counts && !!view.flip?.golden_chickens.includes(/** @type {Tile} */ (piece.kind));
      tile.classList.toggle("chicken", counts);
      tile.classList.toggle("golden", isGolden && !!isCounting);
      tile.classList.toggle("spotlit", !!spotlight?.includes(piece.seat));
      if (counts && isCounting) tile.style.setProperty("--wait", `${lit++ * CHICKEN_GAP_MS}ms`);
    }
  }

  /**
   * Calls out what has just happened, once its view is drawn.
   * @param {Happening} happening
   * @param {string[]} [details] Smaller words under a call that is for the whole table.
   */
  function announce(happening, details = []) {
    if (!shown) return;
    const { view, players, animate, speed = 1, seat: viewer } = shown;
    const calls = callsFor(view, happening);
    const [words, voice] = [calls.map(wordsOf), calls.map(voiceOf).find(Boolean) ?? ""];
    const [actor] = happening.seats;
    if (view.offer?.kind === "discard" && (actor !== viewer || !hasStrip)) {
      play("tile", animate ? TIMES.discard / speed : 0);
    }
    if (hasStrip && happening.tile) {
      const names = happening.seats.map((seat) => playerName(players, seat)).join(t("web.comma"));
      fill(announcer, `${names}: ${[...words, tileName(happening.tile)].join(" ")}`);
    }
    if (!calls.length) return;
    if (view.ending || actor === undefined) proclaim(voice, [...words, ...details]);
    else callOut(seats[actor].voice, voice, words, CALL_MS / speed);
    const spoken = happening.seats.filter((seat) => voice && speak?.(players[seat], voice));
    if (!spoken.length) play(view.ending?.winners.length ? "mahjong" : "claim");
  }

  /** @type {(kind: string, lines: string[]) => void} Across the whole table. */
  const proclaim = (kind, lines) => callOut(banner, kind, lines, BANNER_MS / (shown?.speed ?? 1));

  /** Takes every call away, as after a jump. */
  function hush() {
    for (const place of [banner, ...seats.map((seat) => seat.voice)]) fill(place);
  }

  /** @type {(payer: number, payee: number, points: number) => void} */
  function pay(payer, payee, points) {
    if (!shown?.animate) return;
    throwCoins(element, seats[payer].plate.face, seats[payee].plate.face, points, shown.speed ?? 1);
  }

  /** @param {Tile | null | undefined} kind Lights every copy that lies open. */
  function light(kind) {
    for (const { element: tile, piece } of pieces.all())
      tile.classList.toggle("lit", !!kind && piece.kind === kind);
  }

  /**
   * The near seat's concealed tiles, from first to last.
   * @returns {{ element: HTMLElement, piece: Placed }[]}
   */
  const hand = () => pieces.all().filter(({ piece }) => isHeld(piece) && sideOf(piece.seat) === "near");

  return {
    element,
    dial: hub.dial,
    regions: () => regions,
    draw,
    rearrange,
    announce,
    hush,
    pay,
    light,
    hand,
  };
}
