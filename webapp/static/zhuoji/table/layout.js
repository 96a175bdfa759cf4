/**
 * Says where every tile lies. Nothing here touches the page.
 * @import { Tile, View } from "../types.js"
 * @import { Place, Rack, Regions, River } from "./regions.js"
 * @import { Piece } from "./slots.js"
 */

import { BETWEEN_ROWS, centreOf, ONE_ROW, PLACES, ROW, STANDING, TALL } from "./regions.js";
import { isHeld } from "./slots.js";

/**
 * @typedef {object} Pose
 * @property {number} x Of the face's centre.
 * @property {number} y
 * @property {number} size The tile's width.
 * @property {number} turn In degrees, clockwise.
 * @property {"lying" | "standing"} stance
 * @property {Place} [source] The side of the table that a claimed tile came from.
 */

/** @typedef {Piece & Pose} Placed */

/**
 * For each side: the way from the centre to it, the way in which its river and its rack run, and how its
 * faces are turned. The far side's are upright and its rack runs left to right, to be read.
 * @type {Record<Place, { out: number[], river: number[], rack: number[], turn: number }>}
 */
const SIDES = {
  near: { out: [0, 1], river: [1, 0], rack: [1, 0], turn: 0 },
  right: { out: [1, 0], river: [0, -1], rack: [0, -1], turn: -90 },
  far: { out: [0, -1], river: [-1, 0], rack: [1, 0], turn: 0 },
  left: { out: [-1, 0], river: [0, 1], rack: [0, 1], turn: 90 },
};
/** In tile widths: before the drawn tile, and between melds. */
const GAP = 0.3;
/** The near seat's melds, beside its hand's tiles. */
const NEAR_MELDS = 0.76;
/** Tiles wide enough for a thumb that fit across a phone. */
const PER_ROW = 8;

/** @type {(seat: number, near: number, seats: number) => Place} */
export const placeOf = (seat, near, seats) => PLACES[seats][(seat - near + seats) % seats];

/**
 * How many discards each river is given room for. A longer one makes them all smaller.
 * @param {View} view
 * @param {number} seats
 */
export function riverLength({ rules, seats: places }, seats) {
  const hasVoid = rules.form?.endsWith("void");
  const usual = seats === 2 ? (hasVoid ? 36 : 24) : seats === 3 && hasVoid ? 24 : 18;
  const longest = Math.max(0, ...places.map(({ river }) => river.length));
  return Math.max(usual, Math.ceil(longest / 6) * 6);
}

/**
 * @param {Piece[]} pieces
 * @param {Regions} regions
 * @param {(seat: number) => Place} sideOf
 * @returns {Placed[]}
 */
export function layout(pieces, regions, sideOf) {
  const seats = [...new Set(pieces.map(({ seat }) => seat))];
  return seats.flatMap((seat) => {
    const own = pieces.filter((piece) => piece.seat === seat);
    if (seat < 0) return own.map((piece) => ({ ...piece, ...flipPose(regions) }));
    const place = sideOf(seat);
    const [held, melded] = [own.filter(isHeld), own.filter(({ zone }) => zone === "meld")];
    const rack = regions.racks[place];
    const lay = rack.rows === 2 ? inTwoRows : inOneRow;
    return [
      ...lay(held, meldRow(melded, place, sideOf), rack, place),
      ...own
        .filter(({ zone }) => zone === "river")
        .map((piece) => ({ ...piece, ...riverPose(piece.index, regions.rivers[place], place) })),
    ];
  });
}

/** @type {(regions: Regions) => Pose} */
function flipPose({ hub }) {
  const size = Math.min(hub.width * 0.56, (hub.height * 0.74) / TALL);
  const { x, y } = centreOf(hub);
  return { x, y: y - size * 0.1, size, turn: 0, stance: "lying" };
}

/** @type {(index: number, river: River, place: Place) => Pose} The first row is next to the centre. */
function riverPose(index, river, place) {
  const { out, river: along, turn } = SIDES[place];
  const { tile, perRow } = river;
  const depth = out[0] ? river.width : river.height;
  const sideways = ((index % perRow) - (perRow - 1) / 2) * tile;
  const outwards = (Math.floor(index / perRow) + 0.5) * ROW * tile - depth / 2;
  const { x, y } = centreOf(river);
  return {
    x: x + along[0] * sideways + out[0] * outwards,
    y: y + along[1] * sideways + out[1] * outwards,
    size: tile,
    turn,
    stance: "lying",
  };
}

/** @typedef {{ tiles: { piece: Piece, at: number, source?: Place }[], length: number }} MeldRow In tile widths. */

/**
 * A seat's melds end to end, the first one last. A claimed tile lies crosswise, at the end towards its giver.
 * @type {(pieces: Piece[], place: Place, sideOf: (seat: number) => Place) => MeldRow}
 */
function meldRow(pieces, place, sideOf) {
  /** @type {MeldRow} */
  const row = { tiles: [], length: 0 };
  for (let meld = pieces.at(-1)?.meld ?? -1; meld >= 0; meld--) {
    const [first, ...rest] = pieces.filter((piece) => piece.meld === meld);
    const source = first.giver === undefined ? undefined : sideOf(first.giver);
    const [[x, y], [alongX, alongY]] = [source ? SIDES[source].out : [0, 0], SIDES[place].rack];
    const towards = source ? x * alongX + y * alongY : -1;
    rest.splice(towards < 0 ? 0 : towards > 0 ? rest.length : 1, 0, first);
    row.length += GAP;
    for (const piece of rest) {
      const isClaimed = piece === first && source !== undefined;
      const width = isClaimed ? TALL : 1;
      row.tiles.push({ piece, at: row.length + width / 2, source: isClaimed ? source : undefined });
      row.length += width;
    }
  }
  return row;
}

/**
 * The hand keeps to the start of its rack and the melds to the end, so that a draw moves nothing else.
 * @type {(held: Piece[], melds: MeldRow, rack: Rack, place: Place) => Placed[]}
 */
function inOneRow(held, melds, rack, place) {
  const { rack: along, turn } = SIDES[place];
  const room = along[0] ? rack.width : rack.height;
  const meldCount = new Set(melds.tiles.map(({ piece }) => piece.meld)).size;
  const handLength = ONE_ROW - 3 * meldCount;
  const size = place === "near" ? rack.tile : Math.min(rack.tile, room / (handLength + melds.length));
  const meldSize =
    place === "near" ? Math.min(size * NEAR_MELDS, (room - handLength * size) / melds.length) : size;
  const length = place === "near" ? room : (handLength + melds.length) * size;
  const { x, y } = centreOf(rack);
  /** @param {number} distance */
  const point = (distance) => ({
    x: x + along[0] * (distance - length / 2),
    y: y + along[1] * (distance - length / 2),
  });
  // The left seat's melds come first, beside its plate, since the other end is beside the viewer's.
  const [handStart, meldStart] =
    place === "left" ? [melds.length * size, -GAP * size] : [0, length - melds.length * meldSize];
  return [
    ...held.map((piece) => {
      const at = handStart + (piece.index + 0.5 + (piece.zone === "drawn" ? GAP : 0)) * size;
      const stance = place === "near" || !piece.kind ? "standing" : "lying";
      const spot = point(at);
      // A standing tile shows its top edge above its face.
      if (stance === "standing" && !turn) spot.y += (size * (STANDING - TALL)) / 2;
      return /** @type {Placed} */ ({ ...piece, ...spot, size, turn, stance });
    }),
    ...layMelds(melds, meldSize, turn, (distance) => point(meldStart + distance)),
  ];
}

/** @type {(held: Piece[], melds: MeldRow, rack: Rack) => Placed[]} Melds take the room that they free above. */
function inTwoRows(held, melds, { x, y, width, tile: size }) {
  const kinds = held.filter(({ zone }) => zone === "hand").map(({ kind }) => kind);
  const above = rowBreak(kinds, melds.length > 0);
  const meldSize = Math.min(size * NEAR_MELDS, (width - above * size) / melds.length);
  const start = x + width - melds.length * meldSize;
  return [
    ...held.map((piece) => {
      const [row, column] = piece.index < above ? [0, piece.index] : [1, piece.index - above];
      const across = piece.zone === "drawn" ? width - size / 2 : (column + 0.5) * size;
      const down = ((row + 1) * STANDING + row * BETWEEN_ROWS - TALL / 2) * size;
      return /** @type {Placed} */ ({
        ...piece,
        x: x + across,
        y: y + down,
        size,
        turn: 0,
        stance: "standing",
      });
    }),
    ...layMelds(melds, meldSize, 0, (distance) => ({ x: start + distance, y: y + size * 0.8 })),
  ];
}

/** @type {(melds: MeldRow, size: number, turn: number, point: (distance: number) => { x: number, y: number }) => Placed[]} */
const layMelds = ({ tiles }, size, turn, point) =>
  tiles.map(({ piece, at, source }) => ({
    ...piece,
    ...point(at * size),
    size,
    turn: source ? (turn ? 0 : -90) : turn,
    stance: "lying",
    source,
  }));

/**
 * How many tiles go in the upper row: up to a change of suit if both rows then fit, or else of kind.
 * The lower row keeps a place for the drawn tile, so that nothing moves when it comes.
 * @param {(Tile | null)[]} kinds
 * @param {boolean} hasMelds
 */
function rowBreak(kinds, hasMelds) {
  if (kinds.length <= PER_ROW) return 0;
  const fitting = (hasMelds ? [4, 5, 3] : [7, 6, 8]).filter((at) => kinds.length - at < PER_ROW);
  return (
    fitting.find((at) => kinds[at - 1]?.[1] !== kinds[at]?.[1]) ??
    fitting.find((at) => kinds[at - 1] !== kinds[at]) ??
    fitting[0]
  );
}
