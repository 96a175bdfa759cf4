/** How a person likes to play, remembered on their device. */

import { recall, remember } from "../../core/preferences.js";

export const discardsAtOnce = () => recall("one_tap", /** @type {boolean} */ (false));

/** @param {boolean} on */
export const setDiscardsAtOnce = (on) => remember("one_tap", on);

export const prefersOneRow = () => recall("one_row", /** @type {boolean} */ (false));

/** @param {boolean} on */
export const setPrefersOneRow = (on) => remember("one_row", on);
