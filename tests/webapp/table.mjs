// Runs the table's pure modules on what test_table.py sends, and prints what they make of it.
import { readFileSync } from "node:fs";
import { follow } from "../../webapp/static/zhuoji/table/events.js";
import { layout, placeOf, riverLength } from "../../webapp/static/zhuoji/table/layout.js";
import { regionsOf, TALL } from "../../webapp/static/zhuoji/table/regions.js";
import { identify, slotsOf } from "../../webapp/static/zhuoji/table/slots.js";

const piecesOf = (view, before = []) =>
  identify(
    before,
    slotsOf(view, (seat) => view.seats[seat].hand !== null),
  );

const JOBS = {
  /** The view after each message. */
  follow({ view, messages }) {
    return messages.map((message) => (view = follow(view, message).view));
  },

  /** Each view's tiles, with their ids. */
  identify({ views }) {
    let pieces = [];
    return views.map((view) => (pieces = piecesOf(view, pieces)));
  },

  /** The rectangle of every face, and of everything else that must stay clear of them. */
  layout({ view, ...room }) {
    const seats = view.seats.length;
    const regions = regionsOf({ ...room, seats, river: riverLength(view, seats) });
    const sideOf = (seat) => placeOf(seat, 0, seats);
    const tiles = layout(piecesOf(view), regions, sideOf).map(({ x, y, size, turn, zone, seat, index }) => {
      const [width, height] = turn ? [size * TALL, size] : [size, size * TALL];
      return { x: x - width / 2, y: y - height / 2, width, height, size, zone, seat, index };
    });
    const plates = view.seats.map((_, seat) => ({ ...regions.plates[sideOf(seat)], zone: "plate", seat }));
    const others = ["hub", ...(room.hasStrip ? ["strip", "switches"] : [])];
    return [...tiles, ...plates, ...others.map((zone) => ({ ...regions[zone], zone }))];
  },
};

const { job, cases } = JSON.parse(readFileSync(0, "utf8"));
process.stdout.write(JSON.stringify(cases.map(JOBS[job])));
