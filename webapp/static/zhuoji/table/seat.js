/**
 * One side of the table: its plate, and the groups in which a screen reader finds its tiles.
 * @import { Player } from "../../core/types.js"
 * @import { Meld } from "../types.js"
 * @import { Sitting } from "./cloth.js"
 * @import { Place, Regions } from "./regions.js"
 * @import { Slot } from "./slots.js"
 */

import { speech } from "../../core/avatar.js";
import { h } from "../../core/dom.js";
import { playerName, t } from "../../core/texts.js";
import { roleOf, tileName } from "../tiles.js";
import { putAt } from "./boxes.js";
import { isChicken } from "./chickens.js";
import { createPlate } from "./plate.js";
import { centreOf } from "./regions.js";

/** @type {(meld: Meld, players: Player[]) => string} */
function meldName({ kind, tile, giver, responsibility }, players) {
  const what = responsibility ? t(`zhuoji.reason.${roleOf("responsibility_chicken", tile)}`) : tileName(tile);
  const name = `${t(`zhuoji.meld.${kind}`)}: ${what}`;
  return giver === null ? name : t("table.meld_from", { meld: name, name: playerName(players, giver) });
}

/**
 * @param {Player[]} players
 * @param {number} index
 * @param {Place} place
 */
export function createSeat(players, index, place) {
  const plate = createPlate(players, index, place);
  const [held, melds] = [h("div", { class: "mj-held", role: "group" }), h("div", { class: "mj-melds" })];
  const river = h("div", { class: "mj-river", role: "group", "aria-label": t("mahjong.river") });
  const [voice, bubble] = [h("div", { class: "mj-voice" }), speech(players, index)];
  bubble.dataset.place = place;
  const element = h("section", { class: `mj-seat ${place}`, "aria-label": playerName(players, index) }, [
    plate.element,
    held,
    melds,
    river,
    bubble,
    voice,
  ]);

  /**
   * @param {Sitting} sitting
   * @param {Slot[]} slots Its own.
   * @returns {boolean} Whether the plate's words have changed.
   */
  function draw(sitting, slots) {
    const { view } = sitting;
    const { melds: made } = view.seats[index];
    const hidden = slots.filter(({ kind }) => kind === null).length;
    held.setAttribute("aria-label", hidden ? t("mahjong.hidden_tiles", { count: hidden }) : t("table.hand"));
    for (const [at, meld] of made.entries()) {
      const group = melds.children[at] ?? melds.appendChild(h("div", { role: "group" }));
      group.setAttribute("aria-label", meldName(meld, players));
    }
    while (melds.children.length > made.length) melds.lastElementChild?.remove();
    const active = sitting.spotlight ?? (view.ending ? view.ending.winners : [view.turn]);
    element.classList.toggle("active", active.includes(index));
    return plate.draw(sitting, slots.filter((each) => isChicken(view, each)).length);
  }

  /**
   * What a seat says appears over its plate, and spreads towards the table's edge, where no discard lies.
   * @param {Regions} regions
   */
  function arrange({ plates, unit, tray }) {
    const area = plates[place];
    putAt(plate.element, area);
    const width = place === "far" ? area.width : area.width + 28 * unit;
    const height = place === "far" ? 50 * unit : area.height;
    const wanted = place === "near" ? area.x + area.width - width : centreOf(area).x - width / 2;
    const x = Math.max(2, Math.min(wanted, tray.width - width - 2));
    putAt(voice, { x, y: area.y, width, height });
    putAt(bubble, area);
  }

  /** @param {Slot} slot */
  const groupOf = ({ zone, meld }) =>
    zone === "river" ? river : meld === undefined ? held : /** @type {HTMLElement} */ (melds.children[meld]);

  return { element, plate, voice, draw, arrange, groupOf };
}
