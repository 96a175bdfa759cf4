/**
 * Checks each hand that has ended against the device's notes, and keeps the outcome. It uses no DOM.
 * @import { Acknowledgement } from "../core/types.js"
 * @import { Parts } from "../verify/findings.js"
 * @import { Notebook } from "./notebook.js"
 * @import { Contradiction, Notes, Outcome } from "./notes.js"
 * @import { Fate } from "./types.js"
 */

import { loadPart } from "../core/games.js";
import { checkBytes } from "../verify/device.js";
import { lacksReveal } from "../verify/entries.js";
import { followLog, hasOurProof } from "../verify/public-log.js";
import { cancelledFor, read, wasRecovered } from "../verify/reading.js";
import { listedKeys, recordAt } from "../verify/server.js";
import { acknowledgementsIn, contradictions, withTimeOuts } from "./comparing.js";
import { isSigned, pledgeOf, statementOf } from "./statements.js";

/** @typedef {(path: string) => Promise<any>} Call A signed-in request. */
/** @typedef {{ key: string, revoked?: number | null }} Key */

/** How long the house may put off the check of a hand that has ended, as it briefly can in a rollback. */
const OVERDUE_MS = 600_000;

/**
 * A hand stays unchecked while it runs, and while the server doesn't answer.
 * @param {Notebook} notebook
 * @param {Call} call
 * @param {string} [running] A hand that needn't be asked about.
 */
export async function checkEnded(notebook, call, running) {
  for (const hand of notebook.hands("unchecked").filter((hand) => hand !== running)) {
    const outcome = await check(notebook, hand, call).catch(() => null);
    const notes = notebook.notesOf(hand);
    if (outcome && notes && !notes.outcome) notebook.conclude(notes, outcome);
  }
}

/** @type {(notebook: Notebook, hand: string, call: Call) => Promise<Outcome | null>} */
async function check(notebook, hand, call) {
  const notes = notebook.notesOf(hand);
  if (!notes) return null;
  const tryRecord = (/** @type {string} */ link) => withRecord(notebook, notes, link).catch(() => null);
  let outcome = notes.link ? await tryRecord(notes.link) : null;
  if (outcome) return outcome;
  /** @type {Fate} */
  const fate = await call(`/api/hands/${hand}`);
  if (fate.state === "running") {
    const isDropped = notes.passed && isOverdue(notebook, notes);
    return isDropped ? alarm(notes, { charge: "dropped", signed: false }) : null;
  }
  // A rollback takes a hand's links from it, so this may be another.
  outcome = await (fate.link ? tryRecord(fate.link) : withoutRecord(notes, fate));
  return outcome ?? (isOverdue(notebook, notes) ? { status: "doubt", reason: "withheld" } : null);
}

/**
 * Counts from the first time that the server put this device off, so one bad moment never counts against it.
 * @type {(notebook: Notebook, notes: Notes) => boolean}
 */
function isOverdue(notebook, { hand, putOff = Date.now() }) {
  notebook.change(hand, (notes) => (notes.putOff = putOff));
  return Date.now() - putOff > OVERDUE_MS;
}

/** @type {(notebook: Notebook, known: Notes, link: string) => Promise<Outcome | null>} */
async function withRecord(notebook, known, link) {
  const file = await recordAt(link);
  const parts = file && read(file);
  if (!parts) return null;
  notebook.change(known.hand, (notes) =>
    Object.assign(notes, { link, sent: withTimeOuts(notes, parts.events) }),
  );
  return judge(notebook.notesOf(known.hand) ?? known, parts, await listedKeys());
}

/** @type {(notes: Notes, fate: Fate) => Promise<Outcome | null>} */
async function withoutRecord(notes, { state, acknowledgement }) {
  if (state === "not_yours") return notes.seat === null ? UNPLAYED : { status: "doubt", reason: "not_yours" };
  if (!acknowledgement) return null;
  const seen = notes.acknowledgements.map(statementOf).find(({ hand }) => hand === notes.hand);
  if (!seen || seen.opened <= statementOf(acknowledgement).whole_since)
    return { status: "doubt", reason: "lost" };
  const all = { ...notes, acknowledgements: [...notes.acknowledgements, acknowledgement] };
  const { genuine, canTell } = await sift(all, inForce(await listedKeys()));
  const kinds = genuine.acknowledgements.map((each) => statementOf(each).type);
  return alarm(genuine, {
    charge: "dropped",
    signed: canTell && kinds.includes("hand") && kinds.includes("missing"),
  });
}

/** @type {Outcome} The device sent a bet, say, that was refused. */
const UNPLAYED = { status: "cancelled", reason: "unplayed" };

/** @type {(notes: Notes, parts: Parts, keys: Key[]) => Promise<Outcome | null>} Null without the log. */
async function judge(notes, parts, keys) {
  const { events, seal } = parts;
  if (!crypto.subtle) return { status: "partial", reason: "browser" };
  const [game, checks, log] = await Promise.all([
    loadPart(notes.game, "witness"),
    checkBytes(parts),
    followLog(parts),
  ]);
  const status = Object.fromEntries(checks.map(({ name, status }) => [name, status]));
  const [listed, trusted] = [keys.map(({ key }) => key), inForce(keys)];
  const { genuine, canTell, isSpoilt } = await sift(notes, listed);
  const signers = [seal.key, ...acknowledgementsIn(genuine).map(({ key }) => key)];
  const isTrusted = canTell && status.signature === "passed" && signers.every((key) => trusted.includes(key));

  /** @type {Contradiction[]} */
  const found = [];
  if ([status.commitment, status.draws].includes("failed")) found.push({ charge: "record", signed: true });
  else found.push(...(await contradictions(genuine, parts, game)));
  if ([status.chain, status.signature, status.log].includes("failed"))
    found.push({ charge: "record", signed: false });
  // A restore can take with it a key that was made after the backup.
  if (!listed.includes(seal.key) || (isSpoilt && !wasRecovered(events)))
    found.push({ charge: "unsigned", signed: false });
  const isProof = isTrusted && status.chain === "passed";
  if (found.length) return alarm(genuine, { ...found[0], signed: found[0].signed && isProof }, parts);

  const { head } = seal;
  if (log.status === "failed") {
    const outcome = alarm(genuine, { charge: "fork", signed: log.fork.proven }, parts, log.fork);
    // An admission is only the server's word, so the evidence is kept all the same.
    return log.fork.admitted ? { ...outcome, status: "doubt", head } : outcome;
  }
  if (log.status === "unable") return null;
  if (!hasOurProof(parts, keys)) return { status: "doubt", reason: "unlogged", head };
  const isWhole = isTrusted && checks.every(({ status }) => status !== "unable");
  return { ...(await soundOutcome(notes, parts, isWhole)), head };
}

/** @type {(notes: Notes, parts: Parts, isWhole: boolean) => Promise<Outcome>} */
async function soundOutcome(notes, { events }, isWhole) {
  const has = (/** @type {string} */ wanted) => events.some(({ type }) => type === wanted);
  if (cancelledFor(events)) {
    const wasFixed = notes.lock || notes.sights.length > 0 || has("lock");
    return wasFixed ? { status: "doubt", reason: "recovered" } : { status: "cancelled", reason: "early" };
  }
  if (!isWhole) return { status: "partial", reason: "browser" };
  if (events.some(({ type, entropy }) => type === "reveal" && entropy === notes.entropy))
    return lacksReveal(events)
      ? { status: "partial", reason: "unrevealed" }
      : { status: "checked", reason: "own" };
  const digest = await pledgeOf(notes.commitment, notes.entropy);
  if (events.some((event) => event.digest === digest)) return { status: "doubt", reason: "reveal" };
  return { status: "partial", reason: "watched" };
}

/** @param {Key[]} keys */
const inForce = (keys) => keys.filter(({ revoked }) => typeof revoked !== "number").map(({ key }) => key);

/**
 * The notes without any acknowledgement that none of these keys signed. One such would spoil the evidence.
 * @param {Notes} notes
 * @param {string[]} keys
 */
async function sift(notes, keys) {
  const all = acknowledgementsIn(notes);
  const answers = await Promise.all(all.map((each) => keys.includes(each.key) && isSigned(each)));
  /** @type {Set<Acknowledgement | null>} */
  const spoilt = new Set(all.filter((_, index) => answers[index] === false));
  const genuine = {
    ...notes,
    acknowledgements: notes.acknowledgements.filter((each) => !spoilt.has(each)),
    sent: notes.sent.map((sent) =>
      spoilt.has(sent.acknowledgement) ? { ...sent, acknowledgement: null } : sent,
    ),
  };
  return { genuine, canTell: !answers.includes(null), isSpoilt: spoilt.size > 0 };
}

/**
 * An alarm with its evidence. The record goes without its names, since the file is for showing to others.
 * @param {Notes} notes
 * @param {Contradiction} contradiction
 * @param {Parts} [parts]
 * @param {object} [fork]
 * @returns {Outcome}
 */
function alarm(notes, { charge, signed }, parts, fork) {
  const { hand, commitment, entropy, sights } = notes;
  const lines = parts && [
    ...parts.texts.map((text) => new TextDecoder().decode(text)),
    JSON.stringify(parts.seal),
  ];
  const sent = notes.sent.map(({ command, tapped, refused }) => ({ command, tapped, refused }));
  const evidence = {
    type: "evidence",
    format: 1,
    acknowledgements: acknowledgementsIn(notes),
    record: lines?.map((line) => `${line}\n`).join(""),
    fork,
    device: { charge, hand, commitment, entropy, sights, sent },
  };
  return { status: "alarm", reason: charge, proven: signed, evidence: JSON.stringify(evidence) };
}
