/**
 * Plays a table's updates out in order, a little behind the server.
 * @import { Board } from "../core/games.js"
 * @import { Hand } from "../core/types.js"
 * @import { Beat } from "./beats.js"
 * @import { Table, View } from "./types.js"
 */

import { reducedMotion } from "../core/dom.js";
import { beatsSince } from "./beats.js";
import { dwell } from "./board.js";

const RESULT_MS = 1200;
const BEATS_PER_SPEED = 16;
const FASTEST = 4;

/**
 * @param {Board<View>} board
 * @param {(landed: Beat | null) => void} onProgress Called with each beat once it is seen, and with null at rest.
 */
export function createPlayback(board, onProgress) {
  /** @type {Beat[]} The first is the one being drawn. */
  const queue = [];
  /** @type {Hand<View> | null} */
  let newest = null;
  let [running, skipping, hurried] = [false, false, false];
  let skipBefore = 0;
  let wake = () => {};

  /** @param {Table} table */
  function update({ last, hand, deadline }) {
    // A finished round stays on the cloth until somebody bets on the next.
    const untouched = last && hand?.view.seats.length === 0;
    const hands = [last, untouched ? null : hand].filter((each) => each !== null);
    for (const each of newest ? hands : hands.slice(-1)) {
      if (!newest) queue.push({ hand: each, event: null });
      else if (each.number < newest.number) continue;
      else queue.push(...beatsSince(each.id === newest.id ? newest.view : null, each));
      newest = each;
    }
    // Once a round's dice fall, an earlier round that is still being shown would only keep the table behind.
    const thrown = queue.filter((beat) => beat.event).at(-1)?.hand.number ?? 0;
    skipBefore = Math.max(skipBefore, thrown);
    if (queue[0]?.hand.number < skipBefore) wake();
    hurried = deadline !== null && queue.some((beat) => beat.event && beat.hand.id !== hand?.id);
    if (!running) run();
  }

  async function run() {
    running = true;
    while (queue.length) {
      const beat = queue[0];
      const watching = () => beat.event && !skipping && beat.hand.number >= skipBefore && !document.hidden;
      const speed = Math.min(FASTEST, Math.max(hurried ? 2.5 : 1, queue.length / BEATS_PER_SPEED));
      const drawn = draw(beat, Boolean(watching()) && !reducedMotion(), speed);
      if (watching()) await orSkipped(drawn);
      queue.shift();
      if (!beat.event || !watching()) continue;
      onProgress(beat);
      const ends = !queue[0].event && queue[0].hand.view.phase === "over";
      const rest = (dwell(beat.event) + (ends ? RESULT_MS : 0)) / speed;
      await orSkipped(new Promise((resolve) => setTimeout(resolve, rest)));
    }
    running = skipping = false;
    onProgress(null);
  }

  /** @type {(beat: Beat, animate: boolean, speed: number) => unknown} */
  const draw = ({ hand: { view, players, seat }, event }, animate, speed) =>
    board.draw({ view, players, seat, open: true, event, animate, speed });

  /** @param {unknown} work */
  const orSkipped = (work) =>
    new Promise((resolve) => {
      wake = () => resolve(null);
      Promise.resolve(work).then(resolve);
    });

  return {
    update,
    playing: () => running,
    /** Whether the person's own payout is still to be shown. */
    owesResult: () =>
      queue.some(
        ({ event, hand }) =>
          event?.type === "paid" && [event.seat, hand.view.bank?.seat].includes(hand.seat ?? -1),
      ),
    skip() {
      skipping = running;
      wake();
    },
  };
}
