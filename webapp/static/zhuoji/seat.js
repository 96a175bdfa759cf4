/**
 * One seat's part of the cloth: its name plate, rack and river.
 * @import { Sitting } from "./cloth.js"
 */

import { h } from "../core/dom.js";
import { playerName, signed, t, tone } from "../core/texts.js";
import { slot } from "./slot.js";
import { concealed, markChicken, meld, tile } from "./tiles.js";

/** How many discards fit on the cloth at full size, shared among the seats. */
const ROOM_IN_RIVERS = 72;

/** @type {(kind: string, label: string) => HTMLElement} */
const badge = (kind, label) =>
  h(
    "b",
    { class: `mj-badge ${kind}`, role: "img", "aria-label": label, title: label },
    t(`mahjong.mark.${kind}`),
  );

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
    showPlate([name, score, dealer, auto, seat.declared, seat.has_pass], () => [
      dealer && badge("dealer", t("zhuoji.term.dealer")),
      h("bdi", {}, name),
      seat.declared && badge("declared", t("zhuoji.term.declared")),
      seat.has_pass && place === "near" && badge("pass", t("zhuoji.term.pass")),
      auto && badge("auto", t("mahjong.auto")),
      score !== undefined && h("span", { class: tone(score) }, signed(score)),
    ]);
    // The near seat's concealed tiles are drawn larger, below the cloth.
    showRack([seat, shown], () => [
      ...(place === "near" ? [] : concealed(seat, shown)),
      ...seat.melds.map(meld),
    ]);
    showRiver([seat.river, seat.hero], () => {
      const tiles = seat.river.map((kind) => tile(kind));
      if (seat.hero !== null) markChicken(tiles[seat.hero], "hero_chicken");
      return tiles;
    });
    river.classList.toggle("offered", offered);
    river.classList.toggle("crowded", seat.river.length * view.seats.length > ROOM_IN_RIVERS);
  }

  return { element, rack, river, draw };
}
