/** @import { Person, Thread } from "./types.d.ts" */
import { el } from "./dom.js";
import { world } from "./session.js";

const HUES = 6;

/** @param {Person | null} person */
export const nameOf = (person) => person?.name ?? "Oyako";

/** @param {Person | null} person */
export const hueOf = (person) => (person ? `hue-${person.id % HUES}` : "");

/** @param {Person | null} person */
export function avatar(person) {
  const photo = person && world.photos[person.id];
  if (photo) return el("img", { className: "avatar", src: `attachment/${photo}`, alt: "" });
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
