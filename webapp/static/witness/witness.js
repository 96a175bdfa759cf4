/**
 * The device's part in a running hand: it pledges entropy, reveals it once the house has signed the closed
 * entries, and notes what it is shown and what it sends. It uses no DOM, so tests can run it in Node.
 * @import { Answer } from "../app/socket.js"
 * @import { Refusal } from "../core/api.js"
 * @import { Command, WitnessModule } from "../core/games.js"
 * @import { Acknowledgement, Hand, Table } from "../core/types.js"
 * @import { Notebook } from "./notebook.js"
 * @import { Notes } from "./notes.js"
 */

import { hex } from "../verify/bytes.js";
import { isSigned, pledgeOf, statementOf } from "./statements.js";

/** @typedef {{ hand?: string, prompt?: number, command: Command }} Order */

/** A pledge that went ahead of a bet may be refused for want of a seat, so it is tried again with one. */
const PLEDGE_ATTEMPTS = 2;

/**
 * @param {object} parts
 * @param {(order: Order) => Promise<Answer>} parts.send
 * @param {Notebook} parts.notebook
 * @param {() => number} parts.now The server's time.
 * @param {(running: string | undefined) => void} parts.onEnded Hands other than that one may be ready to check.
 */
export function createWitness({ send, notebook, now, onEnded }) {
  /** @type {Table | undefined} */
  let latest;
  /** @type {Pick<WitnessModule, "sightOf" | "takesSeat"> | undefined} */
  let game;
  /** How far this page has come with the running hand. */
  let progress = { pledges: 0, isPledging: false, hasRevealed: false };
  /** Settles once the latest pledge has left, so that no command overtakes it. */
  let pledged = Promise.resolve();
  /** @type {Set<Promise<unknown>>} */
  const unanswered = new Set();

  /** @type {(table: Table, hand: Hand) => Notes} */
  function notesFor({ id, game, room }, { id: hand, ordinal, number, commitment }) {
    const known = notebook.notesOf(hand);
    if (known) return known;
    const entropy = hex(crypto.getRandomValues(new Uint8Array(32)));
    const about = { hand, game, table: id, room: room.id, number: ordinal ?? number };
    const notes = { ...about, commitment, entropy, seat: null, acknowledgements: [], sights: [], sent: [] };
    notebook.begin(notes);
    return notes;
  }

  /** @type {(order: Order) => Promise<Refusal | null>} */
  function sendNoted(order) {
    const tapped = now();
    const noted = send(order).then(({ refusal, acknowledgement = null }) => {
      const sent = { command: order.command, tapped, refused: refusal?.reason ?? null, acknowledgement };
      notebook.change(order.hand ?? "", (notes) => notes.sent.push(sent));
      unanswered.delete(noted);
      return refusal;
    });
    unanswered.add(noted);
    return noted;
  }

  /** @type {(table: Table, hand: Hand) => void} */
  function pledge(table, hand) {
    const own = progress;
    const { commitment, entropy } = notesFor(table, hand);
    // Browsers offer `crypto.subtle` only on HTTPS and on this machine's own addresses.
    const isTaken = hand.format > 1 && hand.entry_open && !hand.lock && !hand.pledge && crypto.subtle;
    if (!isTaken || own.isPledging || own.pledges >= PLEDGE_ATTEMPTS) return;
    own.isPledging = true;
    own.pledges += 1;
    pledged = pledgeOf(commitment, entropy).then((digest) => {
      sendNoted({ hand: hand.id, command: { type: "pledge", digest } }).then(() => {
        own.isPledging = false;
      });
    });
  }

  /** @type {(hand: string, acknowledgement: Acknowledgement) => Promise<void>} */
  async function reveal(hand, acknowledgement) {
    const [own, notes] = [progress, notebook.notesOf(hand)];
    const { commitment, lock } = statementOf(acknowledgement);
    if (!notes || !lock || commitment !== notes.commitment || !crypto.subtle) return;
    const [digest, signed] = await Promise.all([
      pledgeOf(commitment, notes.entropy),
      isSigned(acknowledgement),
    ]);
    if (own.hasRevealed || signed === false || !lock.pledges.includes(digest)) return;
    // A house that knew the entropy could choose among other entries, so only the first count.
    notebook.change(hand, (notes) => (notes.lock ??= lock.head));
    if (notebook.notesOf(hand)?.lock !== lock.head) return;
    own.hasRevealed = true;
    sendNoted({ hand, command: { type: "reveal", entropy: notes.entropy } });
  }

  /** @type {(hand: Hand, acknowledgement: Acknowledgement | undefined) => void} */
  function note({ id, seat, link }, acknowledgement) {
    notebook.change(id, (notes) => {
      [notes.seat, notes.link] = [seat ?? notes.seat, link ?? notes.link];
      if (acknowledgement && notes.acknowledgements.every(({ text }) => text !== acknowledgement.text))
        notes.acknowledgements.push(acknowledgement);
    });
  }

  /** @param {Table} table */
  function noteEnds({ id, hand }) {
    const ended = notebook.all("unchecked").filter((notes) => notes.table === id && notes.hand !== hand?.id);
    for (const each of ended) notebook.change(each.hand, (notes) => (notes.passed ??= Date.now()));
    // The answer to a hand's last move comes after the table that shows its end.
    if (ended.length) Promise.all(unanswered).then(() => onEnded(latest?.hand?.id));
  }

  return {
    /** @param {Table} table Each that the server sends, without waiting for the game to load. */
    follow(table) {
      const { hand, last } = table;
      const isNew = !latest || latest.hand?.id !== hand?.id;
      const signedFor = (/** @type {Hand} */ { id }) =>
        table.acknowledgements.find((each) => statementOf(each).hand === id);
      latest = table;
      if (isNew) progress = { pledges: 0, isPledging: false, hasRevealed: false };
      if (last) note(last, signedFor(last));
      if (hand && hand.seat !== null) {
        const acknowledgement = signedFor(hand);
        pledge(table, hand);
        note(hand, acknowledgement);
        // Another tab, waking to an older table, may have taken this hand for one that has ended.
        notebook.change(hand.id, (notes) => Object.assign(notes, { passed: undefined, putOff: undefined }));
        if (acknowledgement && hand.entry_open && !hand.revealed.includes(hand.seat))
          reveal(hand.id, acknowledgement);
      }
      if (isNew) noteEnds(table);
    },

    /**
     * @param {Table} table As it is about to be drawn.
     * @param {NonNullable<typeof game>} ofGame
     */
    look({ hand, last }, ofGame) {
      game = ofGame;
      for (const shown of [last, hand]) {
        const sight = shown && shown.seat !== null && game.sightOf(shown.view);
        if (sight) notebook.change(shown.id, ({ sights }) => sights.includes(sight) || sights.push(sight));
      }
    },

    /** @type {(order: Order) => Promise<Refusal | null>} */
    async send(order) {
      const hand = latest?.hand;
      if (latest && hand && hand.id === order.hand && game?.takesSeat(order.command)) pledge(latest, hand);
      await pledged;
      return sendNoted(order);
    },
  };
}
