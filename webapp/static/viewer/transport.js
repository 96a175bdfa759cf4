/**
 * The scrubber and the buttons under it, and the keys and swipes that do the same.
 * @import { createPlayer } from "./player.js"
 */

import { fill, h, icon, iconButton } from "../core/dom.js";
import { t } from "../core/texts.js";
import { SPEEDS } from "./player.js";

const SWIPE_PIXELS = 40;

/**
 * @param {ReturnType<typeof createPlayer>} player
 * @param {number} steps
 * @param {{ landmarks: number[], madeForPeople: number[] }} marked Steps, in order.
 * @param {HTMLElement} stage
 * @param {AbortSignal} leaving
 */
export function createTransport(player, steps, { landmarks: marks, madeForPeople }, stage, leaving) {
  const back = () => player.seek(player.step - 1);
  const forward = () => player.seek(player.step + 1);
  const markBefore = () => player.seek(marks.filter((step) => step < player.step).at(-1) ?? 1);
  const markAfter = () => player.seek(marks.find((step) => step > player.step) ?? steps);

  /** @type {Record<string, () => void>} */
  const keys = {
    ArrowLeft: back,
    ArrowRight: forward,
    ArrowUp: markBefore,
    ArrowDown: markAfter,
    Home: () => player.seek(1),
    End: () => player.seek(steps),
    " ": player.toggle,
  };
  /** @param {KeyboardEvent} event */
  function onKey(event) {
    const pressesButton = event.key === " " && event.target instanceof HTMLButtonElement;
    if (event.altKey || event.ctrlKey || event.metaKey || pressesButton) return;
    if (!keys[event.key] || document.querySelector("dialog[open]")) return;
    event.preventDefault();
    keys[event.key]();
  }
  addEventListener("keydown", onKey, { signal: leaving });

  stage.onpointerdown = (down) => {
    stage.onpointerup = (up) => {
      const [across, along] = [up.clientX - down.clientX, up.clientY - down.clientY];
      if (Math.abs(across) > Math.max(SWIPE_PIXELS, Math.abs(along))) (across < 0 ? forward : back)();
      stage.onpointerup = null;
    };
  };

  const scrubber = h("input", { type: "range", min: 1, max: steps, "aria-label": t("viewer.position") });
  scrubber.oninput = () => player.seek(scrubber.valueAsNumber);
  const toggle = h("button", { class: "viewer-play", onclick: player.toggle });
  const speed = h("button", { class: "viewer-speed", title: t("viewer.speed"), onclick: nextSpeed });
  const count = h("span", { class: "viewer-count hint" });
  /** @type {(kind: "i" | "u") => (step: number) => HTMLElement} */
  const tick = (kind) => (step) => h(kind, { "--at": (step - 1) / (steps - 1) });
  const ticks = [...marks.map(tick("i")), ...madeForPeople.map(tick("u"))];
  const element = h(
    "div",
    { class: "viewer-transport" },
    h("div", { class: "viewer-scrubber" }, ticks, scrubber),
    h(
      "div",
      { class: "viewer-buttons", "data-repeats": true },
      speed,
      iconButton("first", t("viewer.previous_landmark"), markBefore),
      iconButton("back", t("viewer.previous"), back),
      toggle,
      iconButton("next", t("viewer.next"), forward),
      iconButton("last", t("viewer.next_landmark"), markAfter),
      count,
    ),
  );

  function nextSpeed() {
    player.speed = SPEEDS[(SPEEDS.indexOf(player.speed) + 1) % SPEEDS.length];
    draw();
  }

  function draw() {
    const action = player.playing ? "pause" : "play";
    // Replacing the icon under a finger would lose its tap.
    if (toggle.dataset.action !== action) fill(toggle, icon(action));
    toggle.dataset.action = action;
    toggle.setAttribute("aria-label", t(`viewer.${action}`));
    scrubber.value = String(player.step);
    speed.textContent = `${player.speed}×`;
    speed.setAttribute("aria-label", `${t("viewer.speed")} ${speed.textContent}`);
    count.textContent = `${player.step}/${steps}`;
  }

  return { element, draw };
}
