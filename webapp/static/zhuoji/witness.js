/**
 * What a seat sees and does in a mahjong hand, as a device notes it: see docs/evidence.md.
 * @import { WitnessModule } from "../core/games.js"
 * @import { Tile, View } from "./types.js"
 */

import { t } from "../core/texts.js";

/** @type {Record<string, number>} How many tiles leave the hand as a meld is laid. An added kong's already has. */
const MELDED = { pong: 2, exposed_kong: 3, concealed_kong: 4 };

/** @type {(wall: number, tiles: Tile[]) => string} */
const holding = (wall, tiles) =>
  `${wall}:${[...tiles].sort((one, other) => one[1].localeCompare(other[1], "en") || +one[0] - +other[0]).join("")}`;

/** @type {(view: View) => string | null} The result, or the tiles from which the seat is asked to move. */
export function sightOf({ seat, seats, wall, moves, settlement }) {
  if (settlement) return `=${settlement.seats.map(({ chips }) => chips)}`;
  const { hand, drawn } = seats[seat ?? -1] ?? {};
  return moves.length && hand?.length ? holding(wall, drawn ? [...hand, drawn] : hand) : null;
}

/** @type {WitnessModule["sightsIn"]} */
export function sightsIn(events, seat) {
  const sights = new Set();
  /** @type {Tile[]} */
  const tiles = [];
  /** @type {Tile[]} */
  let given = [];
  let wall = 0;
  /** @type {(tile: Tile, copies: number) => void} */
  const remove = (tile, copies) => {
    for (let left = copies; left > 0 && tiles.includes(tile); left--) tiles.splice(tiles.indexOf(tile), 1);
  };
  for (const event of events) {
    const { type, tile } = event;
    if (type === "shuffled") wall = event.wall.length;
    if (type === "dealt" || type === "drew") wall -= type === "dealt" ? 13 : 1;
    if (type === "exchanged") for (const each of given) remove(each, 1);
    if (type === "settled") sights.add(`=${event.chips}`);
    if (seat !== null && event.seat === seat) {
      if (type === "dealt") tiles.push(...tilesIn(event.tiles));
      if (type === "drew") tiles.push(tile);
      if (type === "give") given = event.tiles;
      if (type === "received") tiles.push(...event.tiles);
      if (type === "melded") remove(tile, MELDED[event.kind] ?? 0);
      const isAdded = type === "kong" && tiles.filter((each) => each === tile).length === 1;
      if (type === "discard" || isAdded) remove(tile, 1);
    }
    if (tiles.length) sights.add(holding(wall, tiles));
  }
  return sights;
}

/** @param {string} notation Such as `1155m789p`. */
const tilesIn = (notation) =>
  [...notation.matchAll(/(\d+)([mps])/g)].flatMap(([, ranks, suit]) =>
    [...ranks].map((rank) => /** @type {Tile} */ (rank + suit)),
  );

/** @type {WitnessModule["takesSeat"]} A hand opens with everybody seated. */
export const takesSeat = () => false;

/** @type {WitnessModule["moveOf"]} */
export function moveOf({ type, move }) {
  if (type !== "move") return null;
  return { declare: false, .../** @type {object} */ (move) };
}

/** @type {WitnessModule["describe"]} */
export function describe({ type, move }) {
  if (type !== "move") return null;
  const { type: kind, tile } = /** @type {{ type: string, tile?: Tile }} */ (move);
  return t(`witness.zhuoji.${kind}`, {
    tile: tile && t(`witness.zhuoji.suit.${tile[1]}`, { rank: tile[0] }),
  });
}
