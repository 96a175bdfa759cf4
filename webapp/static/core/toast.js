import { h } from "./dom.js";

const SHOWN_MS = 3200;

/**
 * Shows a line for a few seconds, in place of any before it.
 * @param {string} text
 */
export function toast(text) {
  document.querySelector(".toast")?.remove();
  const element = h("div", { class: "toast", role: "alert" }, text);
  // An open sheet covers everything outside itself.
  (document.querySelector("dialog[open]:last-of-type") ?? document.body).append(element);
  setTimeout(() => element.remove(), SHOWN_MS);
}
