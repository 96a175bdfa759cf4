/**
 * Talk at a live table of any game: who is here, what they say, and their voices.
 * @import { App } from "../app/routes.js"
 * @import { Talk } from "../core/games.js"
 * @import { Table } from "../core/types.js"
 * @import { Greeting, Online, Said, VoicesChanged } from "./types.js"
 */

import { explain } from "../core/api.js";
import { avatar } from "../core/avatar.js";
import { iconButton, loadStyles } from "../core/dom.js";
import { t } from "../core/texts.js";
import { toast } from "../core/toast.js";
import { createBubbles } from "./bubbles.js";
import { EVERYBODY, openPanel } from "./panel.js";
import { setTableRoom } from "./photos.js";
import { createPresence } from "./presence.js";
import { createVoices, DEFAULT } from "./voices.js";

/** @typedef {Greeting | Online | Said | VoicesChanged} TalkMessage */

/** An erasure takes notes away without a word to the table. */
const RELOAD_MS = 300_000;

/**
 * @param {HTMLElement} root
 * @param {App} app
 * @param {AbortSignal} leaving
 * @returns {Talk & { button: HTMLElement, update: (table: Table) => void, receive: (message: TalkMessage) => void }}
 *   `update` comes before the game draws that table.
 */
export function createTalk(root, app, leaving) {
  /** @type {Table | undefined} */
  let table;
  /** @type {Greeting | undefined} */
  let greeting;
  /** @type {ReturnType<typeof createVoices> | undefined} */
  let voices;
  /** @type {Set<string>} */
  const muted = new Set();
  /** @type {Map<string, string | null>} The names of all who have played or spoken here. */
  const names = new Map();
  const [presence, showBubble] = [createPresence(leaving), createBubbles(root)];
  loadStyles("/static/talk/talk.css");
  const timer = setInterval(() => document.hidden || voices?.reload(), RELOAD_MS);
  leaving.addEventListener("abort", () => {
    clearInterval(timer);
    setTableRoom(undefined);
  });

  /** @param {string | null | undefined} person */
  const isHeard = (person) => !muted.has(EVERYBODY) && !muted.has(person ?? "");

  /** @param {string} person As the table shows them, if they are in its hand. */
  function faceOf(person) {
    const players = table?.hand?.players ?? [];
    const seat = players.findIndex((player) => player.person === person);
    return seat < 0 ? avatar([{ person, name: names.get(person) ?? null }], 0) : avatar(players, seat);
  }

  /** @param {Table} next */
  function update(next) {
    table = next;
    setTableRoom(table.room.id);
    voices ??= createVoices(app.call, table.room.id);
    voices.load(DEFAULT);
    for (const { person, name } of table.hand?.players ?? []) {
      if (!person) continue;
      names.set(person, name);
      voices.load(person);
    }
    // By then the game has drawn, perhaps putting back avatars that it had kept aside.
    queueMicrotask(() => presence.setInChat(next.in_chat));
  }

  /** @param {TalkMessage} message */
  function receive(message) {
    if (message.type === "talk") greet(message);
    else if (message.type === "online") presence.setOnline(message.people);
    else if (message.type === "voices") voices?.reload(message.owner);
    else hear(message);
  }

  /** @param {Greeting} next It comes again after a reconnect, in which news of a voice may have been missed. */
  function greet(next) {
    if (greeting) voices?.reload();
    greeting = next;
    muted.clear();
    for (const whom of next.muted) muted.add(whom);
  }

  /** @param {Said} said */
  async function hear(said) {
    const { person, name, line } = said;
    names.set(person, name);
    if (isHeard(person) || person === greeting?.you)
      showBubble(said, greeting?.emotes.includes(line) ?? false, faceOf(person));
    await voices?.load(person);
    if (isHeard(person) && !leaving.aborted) voices?.say(person, line);
  }

  /** @type {(whom: string, isMuted: boolean) => Promise<void>} */
  async function setMuted(whom, isMuted) {
    try {
      await app.call("/api/mutes", { whom, muted: isMuted });
      if (isMuted) muted.add(whom);
      else muted.delete(whom);
    } catch (error) {
      toast(explain(error));
    }
  }

  function open() {
    if (!table || !greeting) return toast(t("web.connecting"));
    const [path, you] = [`/api/tables/${table.id}/say`, greeting.you];
    openPanel({
      greeting,
      others: [...names].flatMap(([person, name]) =>
        person === you ? [] : [{ person, name, face: faceOf(person) }],
      ),
      muted,
      recordLink: `https://t.me/${app.session.bot}?start=v${table.room.id}`,
      say: (line) => app.call(path, { line }).catch((error) => toast(explain(error))),
      setMuted,
    });
  }

  return {
    update,
    receive,
    called: ({ person }, call) => isHeard(person) && (voices?.call(person, call) ?? false),
    button: iconButton("talk", t("talk.title"), open),
  };
}
