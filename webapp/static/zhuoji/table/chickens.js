/**
 * Which tiles on the table are chickens. The engine names the kinds.
 * @import { View } from "../types.js"
 * @import { Slot } from "./slots.js"
 */

/** @type {(view: View, slot: Slot) => boolean} */
export const isChicken = ({ chickens }, { zone, kind }) =>
  kind !== null && zone !== "flip" && (zone === "river" ? chickens.discarded : chickens.held).includes(kind);
