/** The list of chats, the open chat's heading, and the dialog for choosing a chat. */
/** @import { Thread } from "./types.d.ts" */
import { nameOf, threadAvatar } from "./avatars.js";
import { byId, el, redraw } from "./dom.js";
import { open, thread, world } from "./session.js";

const openedAt = Math.floor(Date.now() / 1000);

/** @type {Map<string, number>} The newest message that each person has seen in each thread. */
const read = new Map();

/** @param {Thread} of */
export const keyOf = (of) => `${world.me.id}/${of.chat}/${of.topic}`;

export function drawThreads() {
  read.set(keyOf(thread), thread.messages.at(-1)?.id ?? 0);
  const summaries = world.threads.map((other) => [keyOf(other), lastWords(other), unread(other)]);
  redraw(byId("threads", HTMLElement), [keyOf(thread), summaries], () =>
    world.threads.map((other) => row(other, () => show(other))),
  );
  const about = thread.private ? "bot" : `${thread.members} people and Oyako`;
  redraw(byId("heading", HTMLElement), [keyOf(thread), about], () => [
    threadAvatar(thread),
    el("div", { className: "titles" }, el("h2", {}, titleOf(thread)), el("small", {}, about)),
  ]);
}

/** @param {Thread} next */
export function show(next) {
  document.body.classList.remove("listing");
  open(next);
}

/**
 * Asks for a chat and opens it. Resolves to false if the person cancels.
 * @returns {Promise<boolean>}
 */
export function pickThread(choices = world.threads) {
  const dialog = byId("picker", HTMLDialogElement);
  return new Promise((resolve) => {
    const rows = choices.map((choice) =>
      row(choice, () => {
        show(choice);
        resolve(true);
      }),
    );
    byId("picker-threads", HTMLElement).replaceChildren(...rows);
    dialog.onclose = () => resolve(false);
    dialog.showModal();
  });
}

/**
 * @param {Thread} of
 * @param {() => void} onclick
 */
function row(of, onclick) {
  const count = unread(of);
  return el(
    "button",
    {
      className: "thread",
      ariaLabel: titleOf(of),
      ariaCurrent: String(keyOf(of) === keyOf(thread)),
      onclick,
    },
    threadAvatar(of),
    el("span", { className: "titles" }, el("b", {}, titleOf(of)), el("small", {}, lastWords(of))),
    count > 0 && el("span", { className: "badge" }, String(count)),
  );
}

/** @param {Thread} of */
function titleOf(of) {
  return of.topicName ? `${of.title} › ${of.topicName}` : of.title;
}

/** @param {Thread} of */
function lastWords(of) {
  const last = of.messages.at(-1);
  if (!last) return of.private ? "Your private chat with the bot" : "No messages yet";
  const words = last.text.split("\n")[0] || (last.file?.name ?? "");
  return of.private ? words : `${nameOf(last.sender)}: ${words}`;
}

/** @param {Thread} of */
function unread(of) {
  const seen = read.get(keyOf(of)) ?? 0;
  return of.messages.filter(({ id, date }) => id > seen && date >= openedAt).length;
}

byId("back", HTMLElement).onclick = () => document.body.classList.add("listing");
