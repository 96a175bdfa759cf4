/** Saving the picture of a finished hand, or of its match, for chats outside Telegram. */

import { h, icon } from "./dom.js";
import { download } from "./telegram.js";
import { language, t } from "./texts.js";

/**
 * @param {string} link Of the hand, or of any hand of the match. One without names gives a picture without.
 * @param {"hand" | "match"} subject
 */
export function savePicture(link, subject) {
  const address = `${location.origin}/r/${link}.${subject}.png?lang=${language()}`;
  download(address, `oyako-${subject}-${link.slice(0, 12)}.png`);
}

/**
 * @param {string} link
 * @param {"hand" | "match"} subject
 */
export const pictureButton = (link, subject) =>
  h(
    "button",
    { class: "button", onclick: () => savePicture(link, subject) },
    icon("download"),
    t("picture.save"),
  );
