/**
 * The cloth: the bowl, the dealer and everyone who has a bet.
 * @import { BoardModule, Scene } from "../core/games.js"
 * @import { Place, View } from "./types.js"
 */

import { avatar } from "../core/avatar.js";
import { art, fill, h, loadStyles } from "../core/dom.js";
import { play } from "../core/sound.js";
import { number, signed, t, tone } from "../core/texts.js";
import { createBowl } from "./bowl.js";
import { describe, handName, nameOf, placeOf } from "./words.js";

export const ready = loadStyles("/static/chinchiro/board.css");
export const hidesHands = false;

/** @type {BoardModule["caption"]} */
export const caption = ({ replay: { frames, players }, step }) =>
  describe(frames[step - 1].event, frames[step - 1].view, players);

/** @type {BoardModule["landmarks"]} */
export const landmarks = ({ frames, players }) =>
  frames.flatMap(({ event, view }, index) =>
    event.type === "scored" ? [{ step: index + 1, label: describe(event, view, players) }] : [],
  );

/** @type {Record<string, number>} */
const DWELL_MS = { throw: 400, scored: 750, paid: 900, banked: 900, roll: 200 };

/** @type {NonNullable<BoardModule["dwell"]>} */
export const dwell = (event) => DWELL_MS[event.type] ?? 500;

/** @param {HTMLElement} root */
export function createBoard(root) {
  const bowl = createBowl();
  const call = h("div", { class: "dice-call" });
  const dealer = h("ul", { class: "dice-dealer" });
  const seats = h("ol", { class: "dice-seats" });
  const middle = h("div", { class: "dice-middle", "aria-hidden": true }, bowl.element, call);
  const cloth = h("div", { class: "dice-cloth" }, dealer, middle, seats);
  root.append(cloth);
  let draws = 0;
  /** @type {{ of: string, all: HTMLElement[] }} Kept, because a photo that is made anew blinks. */
  let avatars = { of: "", all: [] };

  /** @type {(players: Scene["players"], seat: number) => HTMLElement} */
  function avatarOf(players, seat) {
    const of = JSON.stringify(players);
    if (of !== avatars.of) avatars = { of, all: [] };
    avatars.all[seat] ??= avatar(players, seat);
    return avatars.all[seat];
  }

  /** @param {Scene<View>} scene */
  async function draw(scene) {
    const { view, event, animate } = scene;
    const thisDraw = ++draws;
    const thrower = latestThrower(view);
    const thrown = placeOf(view, thrower).throws.at(-1);
    cloth.classList.toggle("animated", animate);
    if (animate && event?.type === "throw") {
      label(scene, thrower, true);
      play("dice");
      await bowl.show(thrown, scene.speed ?? 1);
      if (thisDraw !== draws) return;
    }
    bowl.show(thrown);
    label(scene, thrower, false);
  }

  /**
   * @param {Scene<View>} scene
   * @param {number | null} thrower
   * @param {boolean} tumbling Whether the thrower's last dice are still in the air, and so must not be told.
   */
  function label({ view, players, seat: mine, event }, thrower, tumbling) {
    /** @param {number | null} seat */
    const line = (seat) => {
      const place = placeOf(view, seat);
      const landed = tumbling && seat === thrower ? { ...place, throws: place.throws.slice(0, -1) } : place;
      const classes = {
        mine: (seat ?? view.bank?.seat) === mine,
        active: seat === thrower && place.throws.length > 0 && view.phase !== "over",
        paying: event?.type === "paid" && event.seat === seat,
      };
      const names = Object.entries(classes).flatMap(([name, on]) => (on ? [name] : []));
      const bank = seat === null ? view.bank : null;
      const player = seat ?? bank?.seat;
      return h(
        "li",
        { class: ["dice-seat", ...names].join(" ") },
        player !== undefined && avatarOf(players, player),
        bank && h("b", { class: "dice-banker" }, t("dice.banker")),
        seatParts(
          nameOf(view, players, seat),
          bank && view.phase === "over" ? { ...landed, paid: bank.net } : landed,
        ),
      );
    };
    const playing = view.seats.flatMap((place, seat) => (place.bet ? [seat] : []));
    fill(dealer, line(null));
    fill(seats, playing.map(line));
    seats.classList.toggle("crowded", playing.length > 3);
    const active = seats.querySelector(".active");
    if (active instanceof HTMLElement) seats.scrollTop = active.offsetTop - seats.clientHeight / 2;
    fill(
      call,
      callParts(nameOf(view, players, thrower), placeOf(view, thrower), tumbling, event?.type === "scored"),
      atOnce(view, nameOf(view, players, null)),
    );
  }

  return { draw };
}

/**
 * Whose dice lie in the bowl; null for the dealer's, or none.
 * @param {View} view
 */
const latestThrower = (view) =>
  view.seats.reduce(
    (last, place, seat) => (place.throws.length ? seat : last),
    /** @type {number | null} */ (null),
  );

/**
 * @param {string} name
 * @param {Place} place
 */
function seatParts(name, { bet, rolled, throws, hand, paid, times }) {
  const thrown = throws.at(-1);
  const faces = thrown && !thrown.spilled ? thrown.dice : [];
  const state = thrown?.spilled
    ? t("chinchiro.spill")
    : hand
      ? handName(hand)
      : rolled && !thrown && t("dice.ready");
  const dice = faces.map((face) => art("dice", `die-${face}`));
  return [
    h("bdi", { class: "dice-name" }, name),
    bet > 0 &&
      h(
        "span",
        { class: "dice-bet" },
        h("span", { class: "unseen" }, t("dice.bet_label")),
        number(bet),
        times !== null && times > 1 && `×${times}`,
      ),
    h(
      "span",
      { class: "dice-hand" },
      dice.length > 0 && h("span", { class: "dice-faces", role: "img", "aria-label": faces.join(" ") }, dice),
      state,
    ),
    paid !== null && h("b", { class: `dice-paid ${tone(paid)}` }, signed(paid)),
  ];
}

/**
 * The plate on the bowl's rim.
 * @param {string} name
 * @param {Place} place
 * @param {boolean} tumbling
 * @param {boolean} fresh
 */
function callParts(name, { throws, hand }, tumbling, fresh) {
  if (!throws.length) return null;
  const spilled = !tumbling && throws.at(-1)?.spilled;
  const words = spilled
    ? t("chinchiro.spill")
    : hand
      ? handName(hand)
      : t("dice.throw", { number: throws.length });
  const kind = spilled ? "spill" : (hand?.replace(/_\d$/, "") ?? "throwing");
  return h("p", { "data-kind": kind, class: fresh && "fresh" }, h("bdi", {}, name), h("b", {}, words));
}

/**
 * Says why nobody else throws.
 * @param {View} view
 * @param {string} name The dealer's.
 */
function atOnce({ at_once, seats }, name) {
  const paid = at_once && seats.find((place) => place.paid)?.paid;
  return paid ? h("small", {}, t(`chinchiro.at_once.${paid < 0 ? "wins" : "loses"}`, { name })) : null;
}
