/**
 * One seat's part of the cloth: its name plate, rack and river.
 * @import { Sitting } from "./cloth.js"
 */

import { h } from "../core/dom.js";
import { playerName, signed, t, tone } from "../core/texts.js";
import { slot } from "./slot.js";
import { concealed, markChicken, meld, suitName, tile } from "./tiles.js";

/** How many discards fit on the cloth at full size, shared among the seats. */
const ROOM_IN_RIVERS = 72;

/** @type {(kind: string, label: string, mark?: string) => HTMLElement} */
const badge = (kind, label, mark = t(`mahjong.mark.${kind}`)) =>
  h("b", { class: `mj-badge ${kind}`, role: "img", "aria-label": label, title: label }, mark);

/** @param {number} repeats */
const dealerBadge = (repeats) =>
  repeats
    ? badge("dealer", t("mahjong.repeats", { count: repeats }), `${t("mahjong.mark.dealer")}+${repeats}`)
    : badge("dealer", t("zhuoji.term.dealer"));

/** @param {string} suit */
const voidBadge = (suit) =>
  badge(`void ${suit}`, t("mahjong.void_is", { suit: suitName(suit) }), t(`mahjong.mark.void_${suit}`));

/** @param {string} place */
export function createSeat(place) {
  const [plate, rack] = [h("div", { class: "mj-plate" }), h("div", { class: "mj-rack" })];
  const river = h("div", { class: "mj-river", role: "group", "aria-label": t("mahjong.river") });
  const element = h("section", { class: `mj-seat ${place}` }, plate, rack, river);
  const [showPlate, showRack, showRiver] = [plate, rack, river].map(slot);

  /**
   * @param {Sitting} sitting
   * @param {number} index
   */
  function draw({ view, players, seat: viewer, open, standing }, index) {
    const seat = view.seats[index];
    const name = playerName(players, index);
    const score = view.settlement?.seats[index].chips ?? standing?.[index]?.total;
    const [dealer, auto] = [view.dealer === index, standing?.[index]?.auto && !players[index]?.computer];
    const shown = open || index === viewer || view.ending !== null;
    const offered = view.offer?.seat === index && view.offer.kind === "discard";

    element.setAttribute("aria-label", name);
    element.classList.toggle(
      "active",
      view.ending ? view.ending.winners.includes(index) : view.turn === index,
    );
    const repeats = (view.rules.dealer_streak && view.rules.repeats) || 0;
    showPlate([name, score, dealer, repeats, auto, seat.declared, seat.has_pass], () => [
      dealer && dealerBadge(repeats),
      h("bdi", {}, name),
      seat.declared && badge("declared", t("zhuoji.term.declared")),
      seat.has_pass && place === "near" && badge("pass", t("zhuoji.term.pass")),
      auto && badge("auto", t("mahjong.auto")),
      score !== undefined && h("span", { class: tone(score) }, signed(score)),
    ]);
    // The near seat's concealed tiles are drawn larger, below the cloth.
    showRack([seat, shown], () => [
      seat.void && voidBadge(seat.void),
      ...(place === "near" ? [] : concealed(seat, shown)),
      ...seat.melds.map(meld),
    ]);
    showRiver([seat.river, seat.hero, seat.black_hero], () => {
      const tiles = seat.river.map((kind) => tile(kind));
      for (const hero of [seat.hero, seat.black_hero])
        if (hero !== null) markChicken(tiles[hero], "hero_chicken");
      return tiles;
    });
    river.classList.toggle("offered", offered);
    river.classList.toggle("crowded", seat.river.length * view.seats.length > ROOM_IN_RIVERS);
  }

  return { element, rack, river, draw };
}
