/**
 * A table's socket, which outlives dropped connections.
 * @import { Play, Refusal, Table } from "../core/types.js"
 */

import { syncClock } from "../core/countdown.js";

const PING_MS = 10_000;
const SILENCE_MS = 5_000;
const FIRST_RETRY_MS = 400;
const LONGEST_RETRY_MS = 10_000;

/** 128 random bits, as 32 hex digits. */
export const randomText = () =>
  Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte) => byte.toString(16).padStart(2, "0")).join(
    "",
  );

/** @type {(table: Table, play: Play) => Table} */
export function afterPlay(table, { now, deadline, bank, view, own }) {
  if (!table.hand || !table.match) return table;
  const { seat } = table.hand;
  if (own && seat !== null) {
    const { hand, drawn, ...rest } = own;
    Object.assign(view, { seat, ...rest });
    Object.assign(view.seats[seat], { hand, drawn });
  }
  return { ...table, now, deadline, hand: { ...table.hand, view }, match: { ...table.match, bank } };
}

/**
 * @param {{ token: string, table: string }} hello
 * @param {object} listeners
 * @param {(table: Table) => void} listeners.onTable
 * @param {(refusal: Refusal) => void} listeners.onDenied
 * @param {(connected: boolean) => void} listeners.onConnection
 * @param {AbortSignal} signal Closes it for good.
 * @returns {(message: object) => Promise<Refusal | null>} Sends a command, again after each reconnect until
 *   it is answered. Its id makes it count once.
 */
export function openSocket(hello, { onTable, onDenied, onConnection }, signal) {
  /** @type {Map<string, { text: string, answer: (refusal: Refusal | null) => void }>} */
  const unanswered = new Map();
  /** @type {WebSocket | null} */
  let socket = null;
  /** @type {Table | null} What this socket has been shown. */
  let table = null;
  let [failures, timer] = [0, 0];

  /** @type {(action: () => void, ms: number) => void} One timer serves, as only one thing is awaited at a time. */
  const next = (action, ms) => {
    clearTimeout(timer);
    timer = setTimeout(action, ms);
  };

  function connect() {
    hangUp();
    socket = new WebSocket(`${location.origin.replace("http", "ws")}/api/socket`);
    socket.onopen = () => socket?.send(JSON.stringify({ type: "hello", ...hello, plays: true }));
    socket.onmessage = ({ data }) => receive(JSON.parse(data));
    socket.onclose = retry;
    next(retry, 2 * SILENCE_MS);
  }

  function hangUp() {
    clearTimeout(timer);
    if (socket) socket.onopen = socket.onmessage = socket.onclose = null;
    socket?.close();
    [socket, table] = [null, null];
  }

  function retry() {
    hangUp();
    onConnection(false);
    // The jitter keeps a restarted server from meeting everyone at once.
    next(connect, Math.min(LONGEST_RETRY_MS, FIRST_RETRY_MS * 2 ** failures++) * (0.5 + Math.random() / 2));
  }

  /** @param {string} text A message that the server answers, so that silence means a dead link. */
  function ask(text) {
    socket?.send(text);
    next(retry, SILENCE_MS);
  }

  const ping = () => ask('{"type":"ping"}');

  /** @param {any} message */
  function receive(message) {
    next(ping, PING_MS);
    if (message.now) syncClock(message.now);
    if (message.type === "denied") {
      hangUp();
      onDenied(message.refusal);
    } else if (message.type === "answer") {
      unanswered.get(message.id)?.answer(message.refusal);
      unanswered.delete(message.id);
    } else if (message.type === "table") {
      if (!table) for (const { text } of unanswered.values()) ask(text);
      [table, failures] = [message, 0];
      onConnection(true);
      onTable(message);
    } else if (message.type === "play" && table) {
      table = afterPlay(table, message);
      onTable(table);
    }
  }

  function wake() {
    if (document.hidden) return;
    if (table) ping();
    else connect();
  }

  addEventListener("online", wake, { signal });
  document.addEventListener("visibilitychange", wake, { signal });
  signal.addEventListener("abort", hangUp);
  connect();

  return (message) =>
    new Promise((answer) => {
      const id = randomText();
      const text = JSON.stringify({ type: "command", id, ...message });
      unanswered.set(id, { text, answer });
      if (table) ask(text);
    });
}
