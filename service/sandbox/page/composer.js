/** The box in which you type, with its command menu and inline results. */
/** @import { InlineAnswer, Message } from "./types.d.ts" */
import { nameOf } from "./avatars.js";
import { base64, byId, el } from "./dom.js";
import { follow } from "./links.js";
import { openApp } from "./mini-app.js";
import { complain, toast } from "./notices.js";
import { act, thread, world } from "./session.js";
import { keyOf } from "./threads.js";

const MAX_FILE_MB = 20;
const TYPING_PAUSE_MS = 200;

const form = byId("composer", HTMLFormElement);
const draft = byId("draft", HTMLTextAreaElement);
const suggestions = byId("suggestions", HTMLElement);
const start = byId("start", HTMLElement);
const menuApp = byId("menu-app", HTMLElement);
const fileInput = byId("file", HTMLInputElement);

/** @type {Map<string, string>} What each person has left unsent in each chat. */
const drafts = new Map();
/** @type {{ to: "reply" | "edit", message: Message } | null} The message that the draft answers or replaces. */
let subject = null;
let shownThread = "";
let typingTimer = 0;

export function drawComposer() {
  if (shownThread !== keyOf(thread)) {
    drafts.set(shownThread, subject?.to === "edit" ? "" : draft.value);
    subject = null;
    shownThread = keyOf(thread);
    draft.value = drafts.get(shownThread) ?? "";
    suggest();
  }
  drawSubject();
  draft.placeholder = `Write as ${world.me.name}`;
  form.hidden = thread.private && thread.messages.length === 0 && !draft.value;
  start.hidden = !form.hidden;
  menuApp.hidden = !thread.menu?.web_app;
  menuApp.textContent = thread.menu?.text ?? "";
}

/** @param {string} text */
export async function say(text) {
  await act("say", { text }).catch(complain);
}

/** @param {string} text */
export function setDraft(text) {
  draft.value = text;
  drawComposer();
  draft.focus();
  suggest();
}

/** @param {typeof subject} next */
export function setSubject(next) {
  const left = subject?.to === "edit" ? "" : draft.value;
  subject = next;
  setDraft(next?.to === "edit" ? next.message.text : left);
}

function drawSubject() {
  byId("subject", HTMLElement).hidden = !subject;
  if (!subject) return;
  const { to, message } = subject;
  byId("subject-title", HTMLElement).textContent =
    to === "edit" ? "Edit" : `Reply to ${nameOf(message.sender)}`;
  byId("subject-text", HTMLElement).textContent = message.text || (message.file?.name ?? "");
}

/** @param {string} text Sent as a new message, a reply or an edit. */
async function write(text) {
  await act(subject?.to === "edit" ? "edit" : "say", { text, message: subject?.message.id });
  subject = null;
  drawSubject();
}

function suggest() {
  clearTimeout(typingTimer);
  const [text, mention] = [draft.value, `@${world.username} `];
  offer(/^\/\w*$/.test(text) ? commandRows(text) : []);
  if (!text.toLowerCase().startsWith(mention)) return;
  const query = text.slice(mention.length);
  typingTimer = setTimeout(async () => {
    const answer = await act("inline", { query }).catch(complain);
    if (answer && draft.value === text) offer(inlineRows(query, answer));
  }, TYPING_PAUSE_MS);
}

/** @param {HTMLElement[]} rows */
function offer(rows) {
  suggestions.replaceChildren(...rows);
  suggestions.hidden = rows.length === 0;
}

/**
 * @param {string} title
 * @param {string} detail
 * @param {() => Promise<unknown>} choose
 */
function suggestion(title, detail, choose) {
  const onclick = () => {
    setDraft("");
    choose().catch(complain);
  };
  return el("button", { onclick }, el("b", {}, title), " ", el("span", {}, detail));
}

/** @param {string} prefix */
function commandRows(prefix) {
  const suffix = thread.private ? "" : `@${world.username}`;
  return thread.commands
    .filter(({ command }) => `/${command}`.startsWith(prefix.toLowerCase()))
    .map(({ command, description }) =>
      suggestion(`/${command}`, description, () => write(`/${command}${suffix}`)),
    );
}

/**
 * @param {string} query
 * @param {InlineAnswer} answer
 */
function inlineRows(query, { results, button }) {
  const rows = results.map(({ id, title, description }) =>
    suggestion(title || "Photo", description, () => act("choose", { query, result: id })),
  );
  if (button) {
    const startLink = `https://t.me/${world.username}?start=${button.start_parameter}`;
    rows.unshift(
      suggestion(button.text, "", () => (button.web_app ? openApp(button.web_app.url) : follow(startLink))),
    );
  }
  return rows.length ? rows : [el("p", {}, "No results")];
}

/**
 * Clears the box while its text is sent, and puts the text back if that fails.
 * @param {(text: string) => Promise<unknown>} send
 */
async function sendDraft(send) {
  const text = draft.value;
  setDraft("");
  await send(text).catch((error) => {
    setDraft(text + draft.value);
    complain(error);
  });
}

form.onsubmit = (event) => {
  event.preventDefault();
  if (draft.value.trim()) sendDraft(write);
};

draft.oninput = suggest;

draft.onkeydown = (event) => {
  if (event.key === "Escape") offer([]);
  // While Chinese or Japanese is being composed, Enter picks a candidate.
  if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
  event.preventDefault();
  form.requestSubmit();
};

fileInput.onchange = () => {
  const file = fileInput.files?.[0];
  fileInput.value = "";
  if (!file) return;
  if (file.size > MAX_FILE_MB * 1024 * 1024) toast(`A bot can't read a file of more than ${MAX_FILE_MB} MB`);
  else sendDraft(async (caption) => act("attach", { name: file.name, data: await base64(file), caption }));
};

byId("subject-cancel", HTMLElement).onclick = () => setSubject(null);
start.onclick = () => say("/start");
menuApp.onclick = () => openApp(thread.menu?.web_app?.url ?? "").catch(complain);
byId("attach", HTMLElement).onclick = () => fileInput.click();
byId("commands", HTMLElement).onclick = () => offer(suggestions.hidden ? commandRows("/") : []);
