/**
 * Chinchiro's card on the home page.
 * @import { HomeModule } from "../core/games.js"
 */

import { art } from "../core/dom.js";

/** @type {HomeModule["pieces"]} */
export const pieces = () => [5, 6, 1].map((face) => art("dice", `die-${face}`));

/** @type {HomeModule["starts"]} */
export const starts = [{ label: "home.play", quick: false }];

export const background = "radial-gradient(120% 120% at 80% 20%, #31599c, #152a50)";
