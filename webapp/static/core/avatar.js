/** A player's face: an animal drawn for their name, or a robot for a computer. */

import { art, h } from "./dom.js";
import { nameAmong } from "./names.js";

/** @typedef {{ name: string | null, computer?: string | null, person?: string | null }} Somebody */

const ANIMALS = "rooster panda tiger rabbit ox cat fox monkey pig dog frog owl".split(" ");
const HUES = [4, 30, 46, 150, 178, 204, 232, 274, 326];
const COMPUTER_HUES = [168, 42, 200, 330];

/**
 * It is `--avatar` wide, and hidden from screen readers but for being offline.
 * @param {Somebody[]} people
 * @param {number} index
 * @param {string} [room] Whose photos to show, away from a live table.
 */
export function avatar(people, index, room) {
  const { computer, person } = people[index] ?? {};
  const seed = hash(nameAmong(people, index) ?? String(index));
  const hue = computer ? COMPUTER_HUES[index % COMPUTER_HUES.length] : HUES[(seed >>> 8) % HUES.length];
  return h(
    "span",
    {
      class: computer ? "avatar computer" : "avatar",
      "data-person": person,
      "data-room": room,
      "--hue": hue,
    },
    art("avatars", computer ? "computer" : ANIMALS[seed % ANIMALS.length]),
  );
}

/**
 * An empty place for what a player says. A table puts it where a bubble covers nothing that matters.
 * @param {Somebody[]} people
 * @param {number} index
 */
export const speech = (people, index) => h("span", { class: "speech", "data-person": people[index]?.person });

/** @param {string} text */
function hash(text) {
  let value = 0x811c9dc5;
  for (const character of text) value = Math.imul(value ^ (character.codePointAt(0) ?? 0), 0x01000193);
  return (value ^ (value >>> 15)) >>> 0;
}
