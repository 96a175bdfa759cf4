/**
 * Shares a screen out among the parts of the table. All measures are pixels, and nothing here touches the page.
 *
 * Upright, the side rivers lie between the far and the near one, and the plates take the corners that this
 * leaves. Sideways, the side rivers flank the other two, and the plates stand outside the racks.
 */

/** @typedef {"near" | "right" | "far" | "left"} Place */
/** @typedef {{ x: number, y: number, width: number, height: number }} Box */
/** @typedef {Box & { tile: number, perRow: number }} River `tile` is a tile's width. */
/** @typedef {Box & { tile: number, rows: number }} Rack */

/**
 * @typedef {object} Room
 * @property {number} width
 * @property {number} height
 * @property {number} seats
 * @property {number} river How many discards each river must hold.
 * @property {boolean} hasStrip Whether there are controls between the rivers and the near hand.
 * @property {boolean} hasTwoRows Whether a near hand that is too narrow for a thumb takes two rows.
 */

/**
 * @typedef {object} Regions
 * @property {number} unit A pixel on a small phone, and more where there is room.
 * @property {boolean} isWide
 * @property {Box} felt What lies within the racks.
 * @property {Box} hub
 * @property {Box} strip
 * @property {Box} switches
 * @property {Box} tray The table's near edge, on which the hand stands.
 * @property {Record<Place, Box>} plates
 * @property {Record<Place, Rack>} racks
 * @property {Record<Place, River>} rivers
 */

/** A face's height, in widths. */
export const TALL = 1.34;
/** From one row of a river to the next. */
export const ROW = 1.4;
/** A standing tile with its top edge. */
export const STANDING = 1.56;
/** Room for a tile of the lower row to be lifted. */
export const BETWEEN_ROWS = 0.1;
/** A whole hand in one row, with the drawn tile apart; and the longer of two rows. */
export const [ONE_ROW, TWO_ROWS] = [14.35, 8.2];

/**
 * Where the seats go, by their number. Play runs anticlockwise from the viewer.
 * @type {Record<number, Place[]>}
 */
export const PLACES = {
  2: ["near", "far"],
  3: ["near", "right", "left"],
  4: ["near", "right", "far", "left"],
};

/** In units. */
const [RIM, PLATE, PLATE_HEIGHT, OWN_PLATE_HEIGHT, RACK, PILL] = [5, 74, 82, 94, 26, 27];
const NARROWEST_FOR_A_THUMB = 36;
const SMALLEST_TILE = 8;

/** @type {(x: number, y: number, width: number, height: number) => Box} */
const box = (x, y, width, height) => ({ x, y, width, height });

/** @type {(x: number, y: number, width: number, height: number) => Box} */
const around = (x, y, width, height) => box(x - width / 2, y - height / 2, width, height);

/** @param {Box} area */
export const centreOf = ({ x, y, width, height }) => ({ x: x + width / 2, y: y + height / 2 });

/**
 * @param {Room} room
 * @returns {Regions}
 */
export function regionsOf(room) {
  const { width, height, hasStrip } = room;
  const isWide = width > height * 1.15;
  const [least, leastHeight] = isWide ? [600, hasStrip ? 350 : 310] : [360, hasStrip ? 570 : 430];
  const unit = Math.max(0.84, Math.min(width / least, height / leastHeight, 1.9));
  const hand = nearRack(room, unit, isWide);
  const tray = box(0, hand.y - 3 * unit, width, height - hand.y + 3 * unit);
  const stripHeight = hasStrip ? (isWide ? 44 : 48) * Math.min(unit, 1.4) : 0;
  const parts = (isWide ? sideways : upright)(room, unit, tray.y, stripHeight);
  return { ...parts, unit, isWide, tray, racks: { ...parts.racks, near: hand } };
}

/** @type {(room: Room, unit: number, isWide: boolean) => Rack} */
function nearRack({ width, height, hasTwoRows }, unit, isWide) {
  const inOneRow = Math.min(
    (width - (isWide ? 16 : 6) * unit) / ONE_ROW,
    height * (isWide ? 0.118 : 0.07),
    88,
  );
  const rows = hasTwoRows && !isWide && inOneRow < NARROWEST_FOR_A_THUMB ? 2 : 1;
  const tile =
    rows === 1
      ? inOneRow
      : Math.min((width - 12) / TWO_ROWS, Math.max(height * 0.068, NARROWEST_FOR_A_THUMB));
  const [across, down] = [
    tile * (rows === 1 ? ONE_ROW : TWO_ROWS),
    tile * (STANDING * rows + BETWEEN_ROWS * (rows - 1)),
  ];
  return { ...box((width - across) / 2, height - down - 4 * unit, across, down), tile, rows };
}

/**
 * The arrangement for the largest tile that has one.
 * @template Plan
 * @param {number} largest
 * @param {(tile: number) => Plan & { fits: boolean }} plan
 */
function largestFitting(largest, plan) {
  let tile = largest;
  while (tile > SMALLEST_TILE && !plan(tile).fits) tile -= 0.25;
  return { tile, ...plan(tile) };
}

/**
 * The fewest rows of at most `most` tiles that hold a river, and the tiles in each.
 * @type {(river: number, most: number) => [rows: number, perRow: number]}
 */
function rowsFor(river, most) {
  const rows = Math.ceil(river / Math.max(1, Math.floor(most)));
  return [rows, Math.ceil(river / rows)];
}

/** @typedef {Omit<Regions, "unit" | "isWide" | "tray" | "racks"> & { racks: Omit<Regions["racks"], "near"> }} Parts */

/** @type {(room: Room, unit: number, bottom: number, stripHeight: number) => Parts} */
function upright({ width, seats, river }, unit, bottom, stripHeight) {
  const [hasFar, hasSides] = [seats !== 3, seats !== 2];
  const [rim, plate, rack, gap] = [RIM, PLATE, RACK, 3].map((units) => units * unit);
  const [plateHeight, ownHeight] = [PLATE_HEIGHT * unit, OWN_PLATE_HEIGHT * unit];
  const edge = rim + (hasSides ? rack : 0);
  const top = rim + (hasFar ? PILL * unit + rack : 0);
  const felt = box(edge, top, width - 2 * edge, bottom - stripHeight - top);
  const [hubWidth, hubHeight] = hasSides ? [80 * unit, 96 * unit] : [170 * unit, 56 * unit];

  const plan = largestFitting(32 * unit, (tile) => {
    const most = (felt.width - 2 * plate) / tile;
    const [rows, perRow] = rowsFor(river, most);
    const depth = rows * ROW * tile + 3 * gap;
    const above = Math.max(hasFar ? depth : 0, hasSides ? plateHeight : 0);
    const below = Math.max(depth, hasSides ? ownHeight : 0);
    const between = felt.height - above - below;
    const [columns, perColumn] = rowsFor(river, between / tile);
    const spare = felt.width - 2 * (columns * ROW * tile + 2 * gap);
    const fits = most >= Math.min(6, river) && between >= hubHeight && (!hasSides || spare >= hubWidth);
    return { fits, rows, perRow, columns, perColumn, above, between, spare };
  });
  const { tile, above, between, spare } = plan;
  const centre = { x: width / 2, y: top + above + between / 2 };
  const hub = hasSides
    ? around(centre.x, centre.y, Math.min(spare, 124 * unit), Math.min(between - gap, 150 * unit))
    : around(centre.x, centre.y, hubWidth, Math.min(between, 72 * unit));
  const length = hasSides ? Math.max(hub.height, plan.perColumn * tile) : hub.height;
  const slack = gap + Math.min((between - length) / 2, 8 * unit);
  const rivers = riversAround(around(centre.x, centre.y, hub.width + 2 * gap, length + 2 * slack), gap, plan);

  const floor = bottom - stripHeight;
  const sideTop = Math.max(top + gap, Math.min(centre.y - 200 * unit, rivers.left.y - plateHeight));
  const side = { y: sideTop + plateHeight, width: rack, tile: 18 * unit, rows: 1 };
  const sideLength = Math.min(floor - side.y - gap, 290 * unit);
  const farLength = Math.min(width - 4 * rim, 300 * unit);
  return {
    felt,
    hub,
    rivers,
    strip: box(0, floor, width, stripHeight),
    switches: box(width - edge - plate, floor - ownHeight, plate, ownHeight - gap),
    plates: {
      near: box(edge, floor - ownHeight, plate, ownHeight - gap),
      far: around(
        centre.x,
        rim + (PILL * unit) / 2,
        Math.min(width - 4 * rim, 280 * unit),
        (PILL - 2) * unit,
      ),
      left: box(rim + gap, sideTop, plate, plateHeight - gap),
      right: box(width - rim - gap - plate, sideTop, plate, plateHeight - gap),
    },
    racks: {
      far: { ...around(centre.x, top - rack / 2, farLength, rack), tile: 18 * unit, rows: 1 },
      left: { ...side, x: rim, height: sideLength },
      right: { ...side, x: width - edge, height: sideLength },
    },
  };
}

/** @type {(room: Room, unit: number, bottom: number, stripHeight: number) => Parts} */
function sideways({ width, height, seats, river }, unit, bottom, stripHeight) {
  const [hasFar, hasSides] = [seats !== 3, seats !== 2];
  const [rim, plate, rack, gap] = [RIM, PLATE, RACK, 3].map((units) => units * unit);
  const margin = Math.max(rim + gap, (width - 2.05 * height) / 2);
  const edge = margin + plate + gap + (hasSides ? rack : 0);
  const top = rim + (hasFar ? rack + gap : 0);
  const floor = bottom - stripHeight;
  const felt = box(edge, top, width - 2 * edge, floor - top);
  const [hubWidth, hubHeight, banks] = [150 * unit, 52 * unit, hasFar ? 2 : 1];

  const plan = largestFitting(28 * unit, (tile) => {
    const deepest = Math.min(3, Math.floor((felt.height - hubHeight - 4 * gap) / banks / (ROW * tile)));
    const [rows, perRow] = rowsFor(river, Math.max(6, Math.ceil(river / Math.max(1, deepest))));
    const [columns, perColumn] = rowsFor(river, (felt.height - 2 * gap) / tile);
    const between = Math.max(perRow * tile, hubWidth);
    const spare = felt.width - between - (hasSides ? 2 * (columns * ROW * tile + 3 * gap) : 0);
    return { fits: deepest > 0 && spare >= 0, rows, perRow, columns, perColumn, between, spare };
  });
  const depth = plan.rows * ROW * plan.tile + 2 * gap;
  const length = Math.min(felt.height - banks * depth, 84 * unit);
  const centre = { x: width / 2, y: top + (felt.height - (hasFar ? 0 : depth)) / 2 };
  const hub = around(centre.x, centre.y, Math.min(plan.between, 180 * unit), length);
  const inner = around(
    centre.x,
    centre.y,
    plan.between + 4 * gap + Math.min(plan.spare / 2, 40 * unit),
    length,
  );
  const rivers = riversAround(inner, gap, plan, centreOf(felt).y);

  const [plateHeight, ownHeight] = [PLATE_HEIGHT * unit, OWN_PLATE_HEIGHT * unit];
  const sideTop = Math.max(
    rim + gap,
    Math.min(centre.y - plateHeight, bottom - ownHeight - plateHeight - gap),
  );
  const side = { y: rim + gap, width: rack, height: bottom - rim - 3 * gap, tile: 18 * unit, rows: 1 };
  const pill = Math.min(felt.width * 0.4, 170 * unit);
  const farLength = Math.min(felt.width - pill - 7 * gap, 290 * unit);
  const farStart = (width - pill - farLength) / 2 - 3 * gap;
  return {
    felt,
    hub,
    rivers,
    strip: box(edge, floor, felt.width, stripHeight),
    switches: box(width - margin - plate, bottom - ownHeight, plate, ownHeight - gap),
    plates: {
      near: box(margin, bottom - ownHeight, plate, ownHeight - gap),
      far: box(farStart, rim, pill, rack + gap),
      left: box(margin, sideTop, plate, plateHeight - gap),
      right: box(width - margin - plate, sideTop, plate, plateHeight - gap),
    },
    racks: {
      far: { ...box(farStart + pill + gap, rim + gap, farLength, rack), tile: 18 * unit, rows: 1 },
      left: { ...side, x: edge - rack },
      right: { ...side, x: width - edge },
    },
  };
}

/**
 * @param {Box} inner What the four rivers surround.
 * @param {number} gap
 * @param {{ tile: number, rows: number, perRow: number, columns: number, perColumn: number }} plan
 * @param {number} middle Of the side rivers.
 * @returns {Record<Place, River>}
 */
function riversAround(inner, gap, { tile, rows, perRow, columns, perColumn }, middle = centreOf(inner).y) {
  const [across, depth, down, breadth] = [perRow, rows * ROW, perColumn, columns * ROW].map((n) => n * tile);
  const [x, y] = [centreOf(inner).x - across / 2, middle - down / 2];
  return {
    near: { ...box(x, inner.y + inner.height + gap, across, depth), tile, perRow },
    far: { ...box(x, inner.y - gap - depth, across, depth), tile, perRow },
    left: { ...box(inner.x - breadth, y, breadth, down), tile, perRow: perColumn },
    right: { ...box(inner.x + inner.width, y, breadth, down), tile, perRow: perColumn },
  };
}
