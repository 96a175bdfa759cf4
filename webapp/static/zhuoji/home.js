/**
 * Mahjong's card on the home page.
 * @import { HomeModule, Lesson } from "../core/games.js"
 */

import { art } from "../core/dom.js";

/** @type {HomeModule["pieces"]} */
export const pieces = () => ["9m", "5p", "1s"].map((kind) => art("tiles", kind, "plated"));

/** @type {HomeModule["starts"]} */
export const starts = [
  { label: "home.quick", quick: true },
  { label: "home.friends", quick: false },
];

/** @type {Lesson} */
export const lesson = { label: "home.learn", href: "/learn" };
