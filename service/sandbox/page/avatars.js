/** @import { Person, Thread } from "./types.d.ts" */
import { el } from "./dom.js";

const HUES = 6;

/** @param {Person | null} person */
export const nameOf = (person) => person?.name ?? "Oyako";

/** @param {Person | null} person */
export const hueOf = (person) => (person ? `hue-${person.id % HUES}` : "");

/** @param {Person | null} person */
export function avatar(person) {
  return person
    ? disc(person.name, person.id)
    : el("img", { className: "avatar", src: "page/bot.svg", alt: "" });
}

/** @param {Thread} thread */
export function threadAvatar(thread) {
  if (thread.private) return avatar(null);
  return disc(thread.topicName ? "#" : thread.title, Math.abs(thread.chat) + (thread.topic ?? 0));
}

/**
 * @param {string} name
 * @param {number} id
 */
function disc(name, id) {
  const element = el("span", { className: `avatar hue-${id % HUES}`, ariaHidden: "true" });
  element.dataset.initial = [...name][0].toUpperCase();
  return element;
}
