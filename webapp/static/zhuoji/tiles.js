/**
 * Tiles, melds and racks. Their size is the CSS property `--tile` of whatever holds them.
 * @import { Child } from "../core/dom.js"
 * @import { Meld, Seat, Tile } from "./types.js"
 */

import { art, h, loadArt } from "../core/dom.js";
import { recall, remember } from "../core/preferences.js";
import { language, t } from "../core/texts.js";

export const loadFaces = () => loadArt("tiles").then(applyNumerals);

export const hasNumerals = () => recall("numerals", language() === "en");

export const applyNumerals = () => document.documentElement.classList.toggle("mj-numerals", hasNumerals());

/** @param {boolean} shown */
export function setNumerals(shown) {
  remember("numerals", shown);
  applyNumerals();
}

/** @param {string} kind */
export const tileName = (kind) => t(`zhuoji.tile.${kind}`);

/**
 * @param {string | null} kind Null is a tile's back.
 * @param {string} [classes]
 */
export function tile(kind, classes = "") {
  if (!kind) return h("span", { class: `mj-back ${classes}` });
  return h(
    "span",
    {
      class: `mj-tile ${classes}`,
      role: "img",
      "aria-label": tileName(kind),
      "data-tile": kind,
      "data-rank": kind[0],
    },
    art("tiles", kind),
  );
}

/** @param {string} suit */
export const suitName = (suit) => t(`zhuoji.suit.${suit}`);

/** @typedef {"hero_chicken" | "responsibility_chicken"} Role */

/** @type {Record<Role, string>} */
const BLACK_ROLES = { hero_chicken: "black_hero", responsibility_chicken: "black_responsibility" };

/** @type {(role: Role, kind: string | null | undefined) => string} Its name among the reasons and the calls. */
export const roleOf = (role, kind) => (kind === "8p" ? BLACK_ROLES[role] : role);

/**
 * Marks a tile as the hero or the responsibility chicken.
 * @param {HTMLElement} element
 * @param {Role} role
 */
export function markChicken(element, role) {
  element.title = t(`zhuoji.reason.${roleOf(role, element.dataset.tile)}`);
  element.setAttribute("aria-label", element.title);
  element.dataset.chicken = role;
  element.append(h("i", {}, t(`mahjong.mark.${role}`)));
}

/** @param {Meld} melded */
export function meld({ kind, tile: face, size, responsibility }) {
  const hasBack = (/** @type {number} */ index) => kind === "concealed_kong" && index % (size - 1) === 0;
  const tiles = Array.from({ length: size }, (_, index) => tile(hasBack(index) ? null : face));
  if (responsibility) markChicken(tiles[1], "responsibility_chicken");
  const label = [t(`zhuoji.meld.${kind}`), responsibility ? tiles[1].title : tileName(face)].join(": ");
  return h("span", { class: "mj-meld", role: "img", "aria-label": label, title: label }, tiles);
}

/**
 * A seat's concealed tiles, with the drawn or winning one apart.
 * @param {Seat} seat
 * @param {boolean} shown
 * @returns {Child[]}
 */
export function concealed({ hand, concealed: count, has_drawn, drawn }, shown) {
  if (shown && hand) return [...hand.map((kind) => tile(kind)), has_drawn && tile(drawn, "apart")];
  const backs = Array.from({ length: count }, () => tile(null));
  const label = t("mahjong.hidden_tiles", { count });
  return [
    h(
      "span",
      { class: "mj-backs", role: "img", "aria-label": label },
      backs,
      has_drawn && tile(null, "apart"),
    ),
  ];
}

/**
 * A tile above a figure, such as how many of it are unseen.
 * @type {(kind: Tile, ...caption: Child[]) => HTMLElement}
 */
export const captioned = (kind, ...caption) =>
  h("span", { class: "mj-captioned" }, tile(kind), h("small", {}, ...caption));
