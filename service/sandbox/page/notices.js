import { byId } from "./dom.js";

const TOAST_MS = 3500;
const banner = byId("toast", HTMLElement);
let timer = 0;

/** @param {string} text */
export function toast(text) {
  banner.textContent = text;
  banner.hidden = false;
  clearTimeout(timer);
  timer = setTimeout(() => {
    banner.hidden = true;
  }, TOAST_MS);
}

/** @param {string} text */
export function showAlert(text) {
  byId("alert-text", HTMLElement).textContent = text;
  byId("alert", HTMLDialogElement).showModal();
}

/** @param {unknown} error */
export function reason(error) {
  return error instanceof Error ? error.message : String(error);
}

/** @param {unknown} error */
export function complain(error) {
  toast(reason(error));
}
