/**
 * One answer from the device's checks and the server's. The server's word can fail a record, but never save it.
 * @import { Check, Conclusion, Findings } from "./findings.js"
 */

import { checkOnDevice } from "./device.js";
import { followLog } from "./public-log.js";
import { MAX_RECORD_BYTES, read } from "./reading.js";
import { checkOnServer, publishedKeys } from "./server.js";

const SERVER_ONLY = ["moves", "payouts"];

/**
 * @param {Uint8Array<ArrayBuffer>} file
 * @returns {Promise<Findings>}
 */
export async function examine(file) {
  if (file.length > MAX_RECORD_BYTES)
    return { parts: null, device: [], server: { unreadable: "unreadable_too_large" }, listed: null };
  const parts = read(file);
  const [device, server, keys, log] = await Promise.all([
    checkOnDevice(parts),
    checkOnServer(file),
    publishedKeys(),
    followLog(parts ?? undefined),
  ]);
  const fork = log.status === "failed" ? log.fork : undefined;
  return { parts, device, server, listed: parts && keys ? keys.includes(parts.seal.key) : null, fork };
}

/**
 * @param {Findings} findings
 * @returns {Conclusion}
 */
export function conclude({ parts, device, server, listed, fork }) {
  // A server that shows how a file differs from its own hand says more than this device's memory can.
  const isExplained = (/** @type {Check} */ { name }) =>
    name === "kept_play" && ["unconfirmed", "conflicting"].includes(server.conclusion?.outcome ?? "");
  const here = failures(device).filter((check) => !isExplained(check));
  const there = failures(server.checks ?? []);
  // An editor may have spoilt the file, but not if the events are still the sealed bytes.
  const excused = here.some(({ name }) => name === "chain") || here.every(({ name }) => name === "names");
  if (server.unreadable && excused) return { outcome: "unreadable" };
  const difference = server.conclusion?.difference ?? undefined;
  // The server's comes first, as it is the one that the chat and the command name.
  const failure = there[0] ?? here[0];
  if (failure)
    return { outcome: "invalid", failure, difference, contradicted: !!server.checks && !there.length };
  if (!parts && !server.checks) return { outcome: "unanswered" };
  if (listed === false) return { outcome: "unconfirmed", signer: "not_this_server", difference };
  const { outcome, signer } = server.conclusion ?? {};
  if (outcome === "unconfirmed" || outcome === "conflicting") return { outcome, signer, difference };
  if (fork && !fork.admitted) return { outcome: "conflicting", signer, difference };
  const rulesChecked = SERVER_ONLY.every((wanted) =>
    server.checks?.some(({ name, status }) => name === wanted && status === "passed"),
  );
  const complete = listed && rulesChecked && device.every(({ status }) => status !== "unable");
  return complete && outcome === "valid" ? { outcome, signer, difference } : { outcome: "partial" };
}

/** @param {Check[]} checks */
const failures = (checks) => checks.filter(({ status }) => status === "failed");
