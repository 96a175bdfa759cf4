/** How a person likes to play, remembered on their device. */

import { recall, remember } from "../../core/preferences.js";
import { onPhone, setFullScreen } from "../../core/telegram.js";

export const discardsAtOnce = () => recall("one_tap", /** @type {boolean} */ (false));

/** @param {boolean} on */
export const setDiscardsAtOnce = (on) => remember("one_tap", on);

export const prefersOneRow = () => recall("one_row", /** @type {boolean} */ (false));

/** @param {boolean} on */
export const setPrefersOneRow = (on) => remember("one_row", on);

/** @param {boolean} on */
export function chooseFullScreen(on) {
  remember("full_screen", on);
  setFullScreen(on);
}

/** Only Telegram on a phone is asked. A browser allows full screen only upon a tap. */
export function restoreFullScreen() {
  if (onPhone() && recall("full_screen", false)) setFullScreen(true);
}
