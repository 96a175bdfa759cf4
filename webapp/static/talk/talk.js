/** @import { Talk } from "../core/games.js" */

/** @returns {Talk} */
export function createTalk() {
  return { called: () => false };
}
