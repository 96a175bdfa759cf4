/**
 * Holds a record against a device's notes. `replays/evidence.py` does the same with the signed ones alone.
 * @import { Command, WitnessModule } from "../core/games.js"
 * @import { Line, Parts } from "../verify/findings.js"
 * @import { Charge, Contradiction, Notes, Sent } from "./notes.js"
 */

import { headOf, hex } from "../verify/bytes.js";
import { cancelledFor, wasRecovered } from "../verify/reading.js";
import { statementOf } from "./statements.js";

/** @param {Notes} notes */
export const acknowledgementsIn = ({ acknowledgements, sent }) => [
  ...acknowledgements,
  ...sent.flatMap(({ acknowledgement }) => acknowledgement ?? []),
];

/**
 * A move that the device didn't send is no contradiction: the clock, the chat or another device may have made it.
 * @param {Notes} notes
 * @param {Parts} parts
 * @param {WitnessModule} game
 * @returns {Promise<Contradiction[]>} Those that the house has signed come first.
 */
export async function contradictions(notes, parts, game) {
  const { events } = parts;
  const statements = acknowledgementsIn(notes)
    .map(statementOf)
    .filter(({ hand }) => hand === events[0].hand);
  const ofHand = statements.filter(({ type }) => type === "hand");
  /** @type {[Charge, boolean][]} */
  const signed = [["commitment", ofHand.some(({ commitment }) => commitment !== events[0].commitment)]];
  /** @type {[Charge, boolean][]} */
  const own = [["commitment", notes.commitment !== events[0].commitment || notes.hand !== events[0].hand]];

  if (!wasRecovered(events)) {
    const lock = await lockIn(parts);
    const lines = new Set(events.map((event) => JSON.stringify(event)));
    const moves = statements.flatMap((statement) => statement.moves ?? []);
    const sights = cached((seat) => game.sightsIn(events, seat));
    signed.push(
      ["shown", statements.some(({ shown, seat }) => shown && !sights(seat ?? null).has(shown))],
      ["move", moves.some((move) => !lines.has(JSON.stringify(move)))],
      ["entries", ofHand.some((each) => each.lock && JSON.stringify(each.lock) !== JSON.stringify(lock))],
      ["cancelled", lock !== null && cancelledFor(events) !== undefined],
    );
    own.push(
      ["move", notes.sent.some((sent) => isMissing(sent, notes.seat, events, game))],
      ["shown", notes.sights.some((sight) => !sights(notes.seat).has(sight))],
    );
  }
  return [signed, own].flatMap((list) =>
    list.filter(([, isFound]) => isFound).map(([charge]) => ({ charge, signed: list === signed })),
  );
}

/** @param {Parts} parts */
async function lockIn({ events, texts }) {
  const place = events.findIndex(({ type }) => type === "lock");
  if (place < 0) return null;
  const pledges = events.filter(({ type }) => type === "pledge").map(({ digest }) => digest);
  return { head: hex(await headOf(texts.slice(0, place + 1))), pledges };
}

/** @type {(sent: Sent, seat: number | null, events: Line[], game: WitnessModule) => boolean} */
function isMissing({ command, refused, acknowledgement }, seat, events, game) {
  const move = refused ? null : isEntry(command) ? command : game.moveOf(command, seat);
  if (!move) return false;
  // A command that repeats what already stands writes no line, and so has no acknowledgement.
  const at = acknowledgement && statementOf(acknowledgement).at;
  const wanted = { ...move, by: "player" };
  return !events.some(
    (event) =>
      (!at || !event.at || event.at === at) &&
      Object.entries(wanted).every(
        ([name, value]) => JSON.stringify(event[name] ?? false) === JSON.stringify(value),
      ),
  );
}

/** @param {Command} command */
const isEntry = ({ type }) => type === "pledge" || type === "reveal";

/**
 * For each refused command, when the clock had moved for its seat instead, if that was since its last move.
 * @type {(notes: Notes, events: Line[]) => Sent[]}
 */
export const withTimeOuts = (notes, events) =>
  notes.sent.map((sent) => {
    if (!sent.refused || !sent.acknowledgement) return sent;
    const { at } = statementOf(sent.acknowledgement);
    const before = events.filter((event) => event.by && event.seat === notes.seat && event.at <= at).at(-1);
    return before?.by === "clock" ? { ...sent, timedOut: before.at } : sent;
  });

/** @type {(find: (seat: number | null) => Set<string>) => typeof find} */
function cached(find) {
  const found = new Map();
  return (seat) => found.get(seat) ?? found.set(seat, find(seat)).get(seat);
}
