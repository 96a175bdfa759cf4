/** A player's face: an animal drawn for their name, or a robot for a computer. See talk/ for photos. */

import { art, h } from "./dom.js";
import { nameAmong } from "./names.js";

/** @typedef {{ name: string | null, computer?: string | null, person?: string | null }} Somebody */

/** The symbols of art/avatars.svg, each with the hue that it stands on. */
const ANIMALS = Object.entries({
  rooster: 200,
  panda: 140,
  tiger: 235,
  rabbit: 330,
  ox: 90,
  cat: 4,
  fox: 178,
  monkey: 275,
  pig: 214,
  dog: 160,
  frog: 300,
  owl: 42,
});
const COMPUTER_HUES = [168, 42, 200, 330];

/**
 * It is `--avatar` wide, and hidden from screen readers but for being offline.
 * @param {Somebody[]} people
 * @param {number} index
 * @param {string} [room] Whose photos to show, away from a live table.
 */
export function avatar(people, index, room) {
  const { computer, person } = people[index] ?? {};
  const robotHue = COMPUTER_HUES[index % COMPUTER_HUES.length];
  const [symbol, hue] = computer ? ["computer", robotHue] : animalOf(people, index);
  const element = h(
    "span",
    {
      class: computer ? "avatar computer" : "avatar",
      "data-person": person,
      "data-room": room,
      "--hue": hue,
    },
    art("avatars", symbol),
  );
  if (person) for (const dress of dressers) dress(element);
  return element;
}

/** @type {Set<(avatar: HTMLElement) => void>} */
const dressers = new Set();

/**
 * Has every new avatar of a person passed to `dress`, which may add to it.
 * @param {(avatar: HTMLElement) => void} dress
 * @param {AbortSignal} [until]
 */
export function dressAvatars(dress, until) {
  dressers.add(dress);
  until?.addEventListener("abort", () => dressers.delete(dress));
}

/** @returns {HTMLElement[]} Those of people. */
export const avatarsInView = () => Array.from(document.querySelectorAll(".avatar[data-person]"));

/**
 * An empty place for what a player says. A table lays it over their name plate, where a bubble covers no tile.
 * @param {Somebody[]} people
 * @param {number} index
 */
export const speech = (people, index) => h("span", { class: "speech", "data-person": people[index]?.person });

/** @type {(people: Somebody[], index: number) => number} */
const seedOf = (people, index) => hash(nameAmong(people, index) ?? String(index));

/**
 * The name's own, or the next one if somebody else here has that. The order of the seats doesn't come into it.
 * @param {Somebody[]} people
 * @param {number} index
 */
function animalOf(people, index) {
  const own = seedOf(people, index);
  const seeds = people.length > ANIMALS.length ? [] : people.map((_, other) => seedOf(people, other));
  const earlier = seeds.filter((seed, other) => seed < own && !people[other].computer).sort((a, b) => a - b);
  /** @type {number[]} */
  const taken = [];
  for (let seed of [...earlier, own]) {
    while (taken.includes(seed % ANIMALS.length)) seed++;
    taken.push(seed % ANIMALS.length);
  }
  return ANIMALS[taken[earlier.length]];
}

/** @param {string} text */
function hash(text) {
  let value = 0x811c9dc5;
  for (const character of text) value = Math.imul(value ^ (character.codePointAt(0) ?? 0), 0x01000193);
  return (value ^ (value >>> 15)) >>> 0;
}
