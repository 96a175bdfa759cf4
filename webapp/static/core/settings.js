/**
 * The controls for sound and language.
 * @import { Language } from "./types.js"
 */

import { explain } from "./api.js";
import { fill, h, icon, iconButton } from "./dom.js";
import { remember } from "./preferences.js";
import { closeSheet } from "./sheet.js";
import { isMuted, setMuted } from "./sound.js";
import { LANGUAGES, language, loadTexts, t } from "./texts.js";
import { toast } from "./toast.js";

export function muteButton() {
  const button = iconButton("sound", t("web.mute"), () => {
    setMuted(!isMuted());
    draw();
  });
  function draw() {
    button.setAttribute("aria-pressed", String(isMuted()));
    fill(button, icon(isMuted() ? "muted" : "sound"));
  }
  draw();
  return button;
}

/** @param {(code: Language) => unknown} onChanged Called once the new texts are in, to draw the page again. */
export function languageChoice(onChanged) {
  /** @param {Language} code */
  async function choose(code) {
    try {
      await loadTexts(code);
      remember("language", code);
      closeSheet();
      await onChanged(code);
    } catch (error) {
      toast(explain(error));
    }
  }
  const codes = /** @type {Language[]} */ (Object.keys(LANGUAGES));
  return h(
    "div",
    { class: "segments", role: "group", "aria-label": t("web.language") },
    codes.map((code) =>
      h(
        "button",
        { lang: code, "aria-pressed": code === language(), onclick: () => choose(code) },
        LANGUAGES[code],
      ),
    ),
  );
}
