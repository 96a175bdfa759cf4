/** Who you are, which chat is open, and the line to the sandbox. */
/** @import { Person, Snapshot, Thread } from "./types.d.ts" */

const RECONNECT_MS = 1000;
const wanted = new URLSearchParams(location.search);

/** Fires "change" when there is something new to draw, and "offline" when the line drops. */
export const events = new EventTarget();

/** @type {Snapshot} */
export let world;

/** @type {Thread} */
export let thread;

/** @type {WebSocket | undefined} */
let socket;

/**
 * Takes effect at once, so that a quick next tap is never made as the previous person.
 * @param {Person} person
 */
export function become(person) {
  if (person.id === world.me.id) return;
  const threads = world.threads.map((other) =>
    other.private
      ? { ...other, chat: person.id, messages: [] }
      : { ...other, messages: other.messages.filter(({ ephemeral }) => !ephemeral) },
  );
  world = { ...world, me: person, threads };
  open(wantedThread());
  connect();
}

export function connect() {
  const name = wanted.get("as") ?? "";
  socket?.close();
  const address = new URL(`live?${new URLSearchParams({ as: name })}`, location.href);
  const line = new WebSocket(address.href.replace(/^http/, "ws"));
  socket = line;
  line.onmessage = ({ data }) => {
    world = JSON.parse(data);
    open(wantedThread());
  };
  line.onclose = () => {
    if (socket !== line) return;
    events.dispatchEvent(new Event("offline"));
    setTimeout(() => socket === line && connect(), RECONNECT_MS);
  };
}

/** @param {Thread} next */
export function open(next) {
  thread = world.threads.find((other) => other.chat === next.chat && other.topic === next.topic) ?? next;
  wanted.set("as", world.me.name);
  wanted.set("chat", String(thread.chat));
  if (thread.topicName) wanted.set("topic", String(thread.topic ?? 0));
  else wanted.delete("topic");
  if (location.search !== `?${wanted}`) history.replaceState(null, "", `?${wanted}`);
  events.dispatchEvent(new Event("change"));
}

export function privateThread() {
  return world.threads.find((other) => other.private) ?? thread;
}

function wantedThread() {
  const chat = Number(wanted.get("chat"));
  if (chat > 0) return privateThread();
  const topics = world.threads.filter((other) => other.chat === chat);
  const topic = topics.find((other) => String(other.topic ?? 0) === wanted.get("topic"));
  return topic ?? topics[0] ?? world.threads[0];
}

/**
 * Does something as the current person. A refusal is thrown, with the reason as its message.
 * @param {string} action
 * @param {object} details
 */
export async function act(action, details, where = thread) {
  const body = JSON.stringify({
    do: action,
    person: world.me.id,
    chat: where.chat,
    topic: where.topic,
    ...details,
  });
  const response = await fetch("act", { method: "POST", body }).catch(() => null);
  if (!response) throw new Error("The sandbox isn't running");
  const answer = await response.json().catch(() => ({ error: response.statusText }));
  if (!response.ok) throw new Error(answer.error);
  return answer;
}

/**
 * The address at which this browser reaches a page of the service, or null for any other site.
 * @param {string} address
 */
export function ownUrl(address) {
  if (!URL.canParse(address)) return null;
  const url = new URL(address);
  if (url.origin !== world.origin) return null;
  // Someone who typed localhost for 127.0.0.1 must stay on one origin, or frames and previews are refused.
  if (url.port === location.port) url.hostname = location.hostname;
  return url;
}
