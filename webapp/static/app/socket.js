/**
 * A table's socket, which outlives dropped connections.
 * @import { Refusal } from "../core/api.js"
 * @import { Events } from "../core/games.js"
 * @import { Acknowledgement, Table } from "../core/types.js"
 * @import { TalkMessage } from "../talk/talk.js"
 */

import { syncClock } from "../core/countdown.js";

/** How long a quiet socket waits before it pings, on screen and in the background. */
const [PING_MS, HIDDEN_PING_MS] = [2_500, 10_000];
/** Without an answer, the person is told after the first of these, and the socket is given up after the second. */
const DOUBT_MS = 1_500;
const SILENCE_MS = 5_000;
const HERE_MS = 4_000;
const FIRST_RETRY_MS = 400;
const LONGEST_RETRY_MS = 10_000;

/** @typedef {{ refusal: Refusal | null, acknowledgement?: Acknowledgement }} Answer */

/** 128 random bits, as 32 hex digits. */
const randomText = () =>
  Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte) => byte.toString(16).padStart(2, "0")).join(
    "",
  );

/**
 * @param {{ token: string, table: string }} hello
 * @param {object} listeners
 * @param {(message: Table | Events) => void} listeners.onUpdate Events change the table that came before them.
 * @param {(message: TalkMessage) => void} listeners.onTalk
 * @param {(refusal: Refusal) => void} listeners.onDenied
 * @param {(connected: boolean) => void} listeners.onConnection
 * @param {AbortSignal} signal Closes it for good.
 * @returns {(message: object) => Promise<Answer>} Sends a command, again after each reconnect until
 *   it is answered. Its id makes it count once.
 */
export function openSocket(hello, { onUpdate, onTalk, onDenied, onConnection }, signal) {
  /** @type {Map<string, { text: string, answer: (answer: Answer) => void }>} */
  const unanswered = new Map();
  /** @type {WebSocket | null} */
  let socket = null;
  /** Whether this socket has been sent its table. */
  let isReady = false;
  /** Whether it has said nothing since it was asked something. */
  let isAwaited = false;
  let [failures, timer] = [0, 0];

  /** @type {(action: () => void, ms: number) => void} One timer serves, as only one thing is awaited at a time. */
  const next = (action, ms) => {
    clearTimeout(timer);
    timer = setTimeout(action, ms);
  };

  function connect() {
    hangUp();
    socket = new WebSocket(`${location.origin.replace("http", "ws")}/api/socket`);
    socket.onopen = () =>
      socket?.send(
        JSON.stringify({ type: "hello", ...hello, events: true, talk: true, acknowledgements: true }),
      );
    socket.onmessage = ({ data }) => receive(JSON.parse(data));
    socket.onclose = retry;
    next(retry, 2 * SILENCE_MS);
  }

  function hangUp() {
    clearTimeout(timer);
    if (socket) socket.onopen = socket.onmessage = socket.onclose = null;
    socket?.close();
    [socket, isReady, isAwaited] = [null, false, false];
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
    if (!isAwaited) next(doubt, DOUBT_MS);
    isAwaited = true;
  }

  function doubt() {
    onConnection(false);
    next(retry, SILENCE_MS - DOUBT_MS);
  }

  const ping = () => ask('{"type":"ping"}');

  /** @param {any} message */
  function receive(message) {
    isAwaited = false;
    next(ping, document.hidden ? HIDDEN_PING_MS : PING_MS);
    if (isReady) onConnection(true);
    if (message.now) syncClock(message.now);
    if (message.type === "denied") {
      hangUp();
      onDenied(message.refusal);
    } else if (message.type === "answer") {
      unanswered.get(message.id)?.answer(message);
      unanswered.delete(message.id);
    } else if (message.type === "table") {
      if (!isReady) for (const { text } of unanswered.values()) ask(text);
      [isReady, failures] = [true, 0];
      onConnection(true);
      onUpdate(message);
    } else if (message.type === "events" && isReady) {
      onUpdate(message);
    } else if (["talk", "online", "said", "voices"].includes(message.type)) {
      onTalk(message);
    }
  }

  /** Without this, the others are shown that this person is offline. */
  const sayHere = () => isReady && !document.hidden && socket?.send('{"type":"here"}');
  const pulse = setInterval(sayHere, HERE_MS);
  signal.addEventListener("abort", () => clearInterval(pulse));

  function wake() {
    if (document.hidden) return;
    sayHere();
    if (isReady) ping();
    else connect();
  }

  /** The device can be wrong about this, so an answer to the ping takes it back. */
  function onOffline() {
    onConnection(false);
    if (isReady) ping();
  }

  addEventListener("offline", onOffline, { signal });
  addEventListener("online", wake, { signal });
  document.addEventListener("visibilitychange", wake, { signal });
  signal.addEventListener("abort", hangUp);
  connect();

  return (message) =>
    new Promise((answer) => {
      const id = randomText();
      const text = JSON.stringify({ type: "command", id, ...message });
      unanswered.set(id, { text, answer });
      if (isReady) ask(text);
    });
}
