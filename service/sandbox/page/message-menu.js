/** What you can do with a message: reply to it, forward, edit or delete it. */
/** @import { Message } from "./types.d.ts" */
import { setSubject } from "./composer.js";
import { byId, el, icon } from "./dom.js";
import { complain } from "./notices.js";
import { act, thread, world } from "./session.js";
import { pickThread } from "./threads.js";

const dialog = byId("message-menu", HTMLDialogElement);

/** @param {number} id */
export function menuButton(id) {
  const onclick = () => {
    const message = thread.messages.find((other) => other.id === id);
    if (message) showMenu(message);
  };
  return el("button", { className: "more", ariaLabel: "Message actions", onclick }, icon("more"));
}

/** @param {Message} message */
function showMenu(message) {
  const mine = message.sender?.id === world.me.id;
  const editable = mine && !message.forwardedFrom && !message.via;
  const deletable = mine || message.ephemeral || thread.private || thread.admin;
  const choices = [
    !message.ephemeral && choice("Reply", () => setSubject({ to: "reply", message })),
    !message.ephemeral && choice("Forward", () => forward(message)),
    editable && choice("Edit", () => setSubject({ to: "edit", message })),
    deletable && choice("Delete", () => act("delete", { message: message.id })),
  ];
  byId("message-menu-text", HTMLElement).textContent = message.text || (message.file?.name ?? "");
  byId("message-choices", HTMLElement).replaceChildren(...choices.filter((button) => button !== false));
  dialog.showModal();
}

/**
 * @param {string} label
 * @param {() => unknown} action
 */
function choice(label, action) {
  const onclick = () => {
    dialog.close();
    Promise.resolve(action()).catch(complain);
  };
  return el("button", { type: "button", className: "thread", onclick }, label);
}

/** @param {Message} message */
async function forward(message) {
  const source = thread.chat;
  if (await pickThread()) await act("forward", { source, message: message.id });
}
