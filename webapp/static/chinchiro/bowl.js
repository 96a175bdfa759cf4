/**
 * The bowl, and three cubes that tumble into it. Lengths are in em, and the bowl is 10em across.
 * @import { Throw } from "./types.js"
 */

import { art, fill, h } from "../core/dom.js";

const TUMBLE_MS = 850;
/** @type {Record<number, number[]>} Beside each face: two that are neither itself nor its opposite. */
const NEIGHBOURS = { 1: [2, 3], 2: [3, 1], 3: [1, 2], 4: [2, 1], 5: [1, 3], 6: [3, 2] };
/** Each bounce: the share of the time gone, how much of the way is left, and the height. */
const BOUNCES = [
  [0, 1, 1.9],
  [0.22, 0.62, 1],
  [0.38, 0.42, 1.28],
  [0.54, 0.24, 1],
  [0.66, 0.13, 1.1],
  [0.8, 0.04, 1],
  [1, 0, 1],
];

export function createBowl() {
  const dice = h("div", { class: "bowl-dice" });
  const element = h("div", { class: "bowl" }, art("dice", "bowl", "bowl-china"), dice);
  let shown = "";

  /**
   * Settles when the dice lie still, or have been replaced.
   * @param {Throw | undefined} thrown
   * @param {number} [speed] Without one, the dice are simply there.
   */
  async function show(thrown, speed) {
    const key = JSON.stringify(thrown) ?? "";
    if (key === shown && !speed) return finish();
    shown = key;
    finish();
    const rests = thrown ? restingPlaces(thrown) : [];
    const cubes = rests.map(cube);
    fill(dice, cubes);
    if (speed) await Promise.allSettled(cubes.flatMap((die, index) => tumble(die, rests[index], speed)));
  }

  function finish() {
    for (const animation of dice.getAnimations({ subtree: true })) animation.finish();
  }

  return { element, show };
}

/** @typedef {{ face: number, angle: number, radius: number, twist: number }} Rest */

/**
 * Scattered by the faces themselves, so that a throw lies the same way for everyone and in its replay.
 * @param {Throw} thrown
 * @returns {Rest[]}
 */
function restingPlaces({ dice, spilled }) {
  const scatter = dice[0] * 47 + dice[1] * 83 + dice[2] * 131;
  return dice.map((face, index) => ({
    face,
    angle: (spilled ? -0.6 : scatter) + index * 2.1,
    radius: spilled && index === 0 ? 6.1 : 1.65 + ((scatter + index) % 3) / 10,
    twist: ((scatter * (index + 3)) % 70) - 35,
  }));
}

/** @type {(angle: number, radius: number) => string} */
const position = (angle, radius) => `${Math.cos(angle) * radius}em ${Math.sin(angle) * radius}em`;

/** @param {Rest} rest */
function cube({ face, angle, radius, twist }) {
  const [front, side] = NEIGHBOURS[face];
  const faces = [face, front, side, 7 - front, 7 - side, 7 - face];
  const sides = faces.map((pips) => h("div", { class: "die-side" }, art("dice", `die-${pips}`)));
  return h(
    "div",
    { class: "die", "--at": position(angle, radius), "data-face": face },
    h("div", { class: "die-cube", "--twist": `${twist}deg` }, sides),
  );
}

/**
 * Drops a die in at the rim, to spiral down to its place.
 * @param {HTMLElement} die
 * @param {Rest} rest
 * @param {number} speed
 */
function tumble(die, { angle, radius, twist }, speed) {
  const duration = (TUMBLE_MS * (0.85 + Math.random() * 0.15)) / speed;
  const path = BOUNCES.map(([offset, left, height]) => ({
    offset,
    translate: position(angle - left * 3.6, radius + (3.6 - radius) * Math.min(1, left * 1.6)),
    scale: height,
    opacity: offset ? 1 : 0,
  }));
  const turns = () => (Math.random() < 0.5 ? -1 : 1) * (450 + Math.random() * 360);
  const spin = [
    { transform: `rotateX(${turns()}deg) rotateY(${turns()}deg) rotateZ(${turns()}deg)` },
    { transform: `rotateX(20deg) rotateY(0deg) rotateZ(${twist}deg)` },
  ];
  return [
    die.animate(path, duration).finished,
    die.firstElementChild?.animate(spin, { duration, easing: "cubic-bezier(.25,.5,.5,1)" }).finished,
  ];
}
