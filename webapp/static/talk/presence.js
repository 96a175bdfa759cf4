/** Marks the avatars of those who don't have this table open: they are offline, or playing in the chat. */

import { avatarsInView, dressAvatars } from "../core/avatar.js";
import { h, icon } from "../core/dom.js";
import { t } from "../core/texts.js";

/** A reload or a server's restart takes less, and is no news to the others. */
const GRACE_MS = 2500;

/** @param {AbortSignal} leaving */
export function createPresence(leaving) {
  /** @type {Set<string> | null} Null until the server has said. */
  let online = null;
  /** @type {string[]} */
  let inChat = [];
  /** @type {string[]} What the server said last, which `online` follows after the grace. */
  let latest = [];

  /** @param {HTMLElement} avatar */
  function mark(avatar) {
    const person = avatar.dataset.person ?? "";
    const away = !online || online.has(person) ? "" : inChat.includes(person) ? "chat" : "offline";
    if ((avatar.dataset.away ?? "") === away) return;
    avatar.dataset.away = away;
    avatar.querySelector(".avatar-mark")?.remove();
    if (!away) return;
    const label = t(`talk.${away}`);
    const attributes = { class: "avatar-mark", role: "img", "aria-label": label, title: label };
    avatar.append(h("span", attributes, icon(away === "chat" ? "talk" : "offline")));
  }

  const markAll = () => leaving.aborted || avatarsInView().forEach(mark);
  dressAvatars(mark, leaving);

  return {
    /** @param {string[]} people */
    setOnline(people) {
      const gone = latest.filter((person) => !people.includes(person));
      [online, latest] = [new Set([...(online ?? []), ...people]), people];
      markAll();
      if (!gone.length) return;
      setTimeout(() => {
        for (const person of gone) if (!latest.includes(person)) online?.delete(person);
        markAll();
      }, GRACE_MS);
    },
    /** @param {string[]} people */
    setInChat(people) {
      inChat = people;
      markAll();
    },
  };
}
