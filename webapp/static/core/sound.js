/** Every sound is synthesised from a few struck notes, so there is nothing to download. */

import { recall, remember } from "./preferences.js";

/** @typedef {[start: number, hertz: number, seconds: number, volume: number]} Note */

/** @type {(start: number, hertz: number, volume: number) => Note[]} */
const clink = (start, hertz, volume) => [
  [start, hertz, 0.16, volume],
  [start, hertz * 2.76, 0.05, volume / 2],
];
/** @type {(start: number, hertz: number, volume: number) => Note[]} */
const clack = (start, hertz, volume) => [
  [start, hertz, 0.06, volume],
  [start, hertz * 3.93, 0.03, volume * 0.6],
];
/** @type {(gap: number, ...hertz: number[]) => Note[]} */
const tune = (gap, ...hertz) => hertz.map((pitch, index) => [index * gap, pitch, 0.4, 0.14]);

/** @satisfies {Record<string, Note[]>} */
const SOUNDS = {
  tick: [[0, 1100, 0.04, 0.08]],
  chip: [...clink(0, 2300, 0.06), ...clink(0.05, 2700, 0.04)],
  tile: clack(0, 420, 0.25),
  dice: [0, 0.04, 0.09, 0.24, 0.3, 0.42, 0.5, 0.56].flatMap((start, index) =>
    clink(start, 1900 + ((index * 370) % 900), 0.12 - start / 7),
  ),
  lift: [[0, 900, 0.025, 0.06]],
  deal: Array.from({ length: 13 }, (_, index) =>
    clack(index * 0.062, 380 + ((index * 53) % 140), 0.12),
  ).flat(),
  flip: [
    ...[0, 0.14, 0.26, 0.36, 0.44, 0.5, 0.55].flatMap((start) => clack(start, 130, 0.1 + start / 4)),
    ...clack(1.08, 300, 0.35),
  ],
  crow: tune(0.11, 784, 988, 988, 1319),
  coins: [0.4, 0.46, 0.53, 0.58, 0.66].flatMap((start, index) => clink(start, 2200 + index * 190, 0.05)),
  turn: tune(0.1, 660, 880),
  claim: [...tune(0.06, 587, 784), ...clack(0.3, 330, 0.25), ...clack(0.37, 390, 0.25)],
  mahjong: [[0, 98, 1.2, 0.3], [0, 263, 0.9, 0.1], ...tune(0.07, 392, 523, 659, 784)],
  win: tune(0.09, 523, 659, 784),
  jackpot: tune(0.08, 523, 659, 784, 1047, 1319, 1568),
  lose: tune(0.14, 330, 247),
};

/** @type {AudioContext | undefined} */
let audio;

export const isMuted = () => recall("muted", /** @type {boolean} */ (false));

/** @param {boolean} muted */
export const setMuted = (muted) => remember("muted", muted);

/** Where to play a recording, or null while the page must be silent. */
export const speaker = () => (audio?.state === "running" && !isMuted() && !document.hidden ? audio : null);

/**
 * @param {keyof typeof SOUNDS} name
 * @param {number} delay In milliseconds, for a sound that ends a movement.
 */
export function play(name, delay = 0) {
  if (!audio || !speaker()) return;
  for (const [start, frequency, seconds, volume] of SOUNDS[name]) {
    const at = audio.currentTime + delay / 1000 + start;
    const [oscillator, envelope] = [new OscillatorNode(audio, { frequency }), new GainNode(audio)];
    envelope.gain.setValueAtTime(volume, at).exponentialRampToValueAtTime(0.001, at + seconds);
    oscillator.connect(envelope).connect(audio.destination);
    oscillator.start(at);
    oscillator.stop(at + seconds);
  }
}

/** Browsers let a page make sound only once it has been touched. A drag or a key makes no click. */
function unlock() {
  if (isMuted() || !window.AudioContext) return;
  audio ??= new AudioContext();
  audio.resume();
}

for (const type of ["click", "touchend", "pointerup", "keydown"]) addEventListener(type, unlock);
