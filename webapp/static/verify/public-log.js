/**
 * This device's watch on the public log, which docs/public-log.md specifies. It remembers the latest checkpoint,
 * and keeps any two that can't both be true.
 * @import { Parts } from "./findings.js"
 */

import { recall, remember } from "../core/preferences.js";
import { hasSigned, joined, unhex } from "./bytes.js";
import { isConsistent, isIncluded } from "./merkle.js";

/** @typedef {{ checkpoint: string, key: string, went_back?: number | null }} Signed */
/**
 * @typedef {object} Fork
 * @property {"fork"} type
 * @property {string} earlier
 * @property {string} later
 * @property {string[]} keys Those that signed the two.
 * @property {string | null} root What the later tree has at the earlier one's size, if it is that large.
 * @property {string[]} proof That it has.
 * @property {boolean} proven Whether all this is proof by itself.
 * @property {boolean} admitted Whether the server says that it has since gone back to older data, or begun a new log.
 */
/** @typedef {{ status: "passed" | "unable" } | { status: "failed", fork: Fork }} Followed */

const SEALED = 2;
const CANCELLED = 3;
const MOST_FORKS = 20;
const PATIENCE_MS = 20_000;
const NOTE = /^(([^\n]+)\n(0|[1-9]\d{0,14})\n([A-Za-z0-9+/]{43}=)\n(?:[^\n]+\n)*)\n((?:— \S+ \S+\n)+)$/;

/** @param {string} text */
const unbase64 = (text) => Uint8Array.from(atob(text), (character) => character.charCodeAt(0));

/**
 * The tree that a checkpoint is of. Throws unless the key has signed it; without Ed25519, only if it is malformed.
 * @param {Signed} signed
 */
async function treeOf({ checkpoint, key }) {
  const [, text, origin, size, root, lines] = NOTE.exec(checkpoint) ?? [];
  const signatures = lines
    .split("\n")
    .filter((line) => line.startsWith(`— ${origin} `))
    .map((line) => unbase64(line.split(" ")[2]).slice(4));
  const message = new TextEncoder().encode(text);
  const answers = await Promise.all(signatures.map((each) => hasSigned(unhex(key, 32), each, message)));
  if (answers.every((isSigned) => isSigned === false)) throw new SyntaxError("not signed");
  return { origin, size: Number(size), root: unbase64(root) };
}

/** @param {Parts} parts */
function sealEntry({ events, seal }) {
  const start = new DataView(new ArrayBuffer(9));
  start.setUint8(0, events.some(({ type }) => type === "cancel") ? CANCELLED : SEALED);
  start.setBigUint64(1, BigInt(events.at(-1)?.at));
  return joined([new Uint8Array(start.buffer), unhex(events[0].commitment, 32), unhex(seal.head, 32)]);
}

/**
 * Whether a record's proof leads from its seal to a signed checkpoint. It asks nothing of the server.
 * @param {Parts} parts
 * @returns {Promise<{ status: "passed" | "failed" | "skipped" | "unable" }>}
 */
export async function checkInclusion(parts) {
  if (!parts.proof) return { status: "skipped" };
  if (!globalThis.crypto?.subtle) return { status: "unable" };
  try {
    const { index, proof, checkpoint, key } = parts.proof;
    const tree = await treeOf({ checkpoint, key });
    return {
      status: (await isIncluded(sealEntry(parts), index, tree, proof.map(unbase64))) ? "passed" : "failed",
    };
  } catch {
    return { status: "failed" };
  }
}

/**
 * Whether a record has a proof under one of the server's keys in force. Anybody can make a log of their own.
 * @type {(parts: Parts, keys: { key: string, revoked?: number | null }[]) => boolean}
 */
export const hasOurProof = ({ proof }, keys) =>
  keys.some(({ key, revoked }) => key === proof?.key && typeof revoked !== "number");

/** @returns {Fork[]} */
export const keptForks = () => recall("log.forks", []);

/** Checks run one after another, so that an older answer never meets a newer memory. @type {Promise<unknown>} */
let following = Promise.resolve();

/**
 * Checks that the log still extends the checkpoint that this device remembers, and the one in a record's proof.
 * Then it remembers the latest, so a fork from the remembered one is returned once.
 * @param {Parts} [parts]
 * @returns {Promise<Followed>}
 */
export function followLog(parts) {
  const followed = following
    .then(() => follow(parts))
    .catch(() => /** @type {Followed} */ ({ status: "unable" }));
  following = followed;
  return followed;
}

/**
 * @param {Parts | undefined} parts
 * @returns {Promise<Followed>}
 */
async function follow(parts) {
  /** @type {Signed | null} */
  const remembered = recall("log.checkpoint", null);
  /** @type {Signed | undefined} */
  const inRecord = parts?.proof && { checkpoint: parts.proof.checkpoint, key: parts.proof.key };
  const known = [];
  for (const signed of [remembered, inRecord]) {
    const tree = signed && (await treeOf(signed).catch(() => null));
    if (signed && tree) known.push({ signed, tree });
  }
  const answer = await ask(`consistency?${known.map(({ tree }) => `from=${tree.size}`).join("&")}`);
  const latest = await treeOf(answer);
  /** @type {Fork | undefined} */
  let fork;
  for (const { signed, tree } of known) {
    const { root = null, proof = [] } = answer.from[tree.size] ?? {};
    if (await isConsistent(tree, latest, proof.map(unbase64))) continue;
    // Anybody can make up a file with a log of its own, which says nothing against this server.
    if (signed === inRecord && !(await isOurs(signed.key, answer.key))) continue;
    const [earlier, later, keys] = [signed.checkpoint, answer.checkpoint, [signed.key, answer.key]];
    const other = root && root !== signed.checkpoint.split("\n")[2] && { ...tree, root: unbase64(root) };
    const proven = Boolean(other && (await isConsistent(other, latest, proof.map(unbase64))));
    const wentBack = answer.went_back !== null && answer.went_back !== signed.went_back;
    const admitted = wentBack || latest.origin !== tree.origin;
    fork ??= { type: "fork", earlier, later, keys, root, proof, proven, admitted };
  }
  remember("log.checkpoint", { checkpoint: answer.checkpoint, key: answer.key, went_back: answer.went_back });
  if (!fork) return { status: "passed" };
  const { earlier } = fork;
  if (!keptForks().some((kept) => kept.earlier === earlier))
    remember("log.forks", [...keptForks(), fork].slice(0, MOST_FORKS));
  return { status: "failed", fork };
}

/**
 * @param {string} key
 * @param {string} current
 */
async function isOurs(key, current) {
  if (key === current) return true;
  /** @type {{ keys: { key: string, revoked: number | null }[] }} */
  const { keys } = await (await fetch("/keys.json")).json();
  return keys.some((listed) => listed.key === key && listed.revoked === null);
}

/** @param {string} path */
async function ask(path) {
  const response = await fetch(`/log/${path}`, { signal: AbortSignal.timeout?.(PATIENCE_MS) });
  if (!response.ok) throw new Error(`the server answered ${response.status}`);
  return response.json();
}
