/**
 * The sheet of emotes, phrases and mutes.
 * @import { Greeting } from "./types.js"
 */

import { art, h, icon } from "../core/dom.js";
import { shownName } from "../core/names.js";
import { closeSheet, openSheet } from "../core/sheet.js";
import { openLink } from "../core/telegram.js";
import { t } from "../core/texts.js";

export const EVERYBODY = "everybody";

/**
 * @typedef {object} Panel
 * @property {Greeting} greeting
 * @property {{ person: string, name: string | null, face: HTMLElement }[]} others Who can be muted.
 * @property {Set<string>} muted
 * @property {string} recordLink
 * @property {(line: string) => unknown} say
 * @property {(whom: string, isMuted: boolean) => Promise<void>} setMuted
 */

/** @param {Panel} panel */
export function openPanel(panel) {
  const { greeting, muted, recordLink, say } = panel;
  /** @param {string} line */
  const saying = (line) => () => {
    closeSheet();
    say(line);
  };
  const emotes = greeting.emotes.map((name) =>
    h("button", { "aria-label": t(`talk.emote.${name}`), onclick: saying(name) }, art("emotes", name)),
  );
  const phrases = greeting.phrases.map((name) =>
    h("button", { class: "button", onclick: saying(name) }, t(`talk.line.${name}`)),
  );
  const mutedHere = panel.others.filter(({ person }) => muted.has(person)).length;
  openSheet(
    t("talk.title"),
    h("div", { class: "talk-emotes" }, emotes),
    h("div", { class: "talk-phrases" }, phrases),
    h(
      "div",
      { class: "talk-more" },
      h(
        "button",
        { class: "button small", onclick: () => openMutes(panel) },
        icon("muted"),
        muted.has(EVERYBODY)
          ? t("talk.muted_all")
          : mutedHere
            ? t("talk.muted", { count: mutedHere })
            : t("talk.mute"),
      ),
      h(
        "button",
        { class: "button small", onclick: () => openLink(recordLink) },
        icon("microphone"),
        t("talk.record"),
      ),
    ),
  );
}

/** @param {Panel} panel */
function openMutes({ others, muted, setMuted }) {
  /** @type {(whom: string, ...label: Node[]) => HTMLElement} */
  function row(whom, ...label) {
    const box = h("input", { type: "checkbox", checked: muted.has(whom) });
    box.addEventListener("change", async () => {
      await setMuted(whom, box.checked);
      box.checked = muted.has(whom);
    });
    return h("label", { class: "row" }, label, box);
  }
  const people = others.map(({ person, name, face }) =>
    row(person, face, h("bdi", { class: "grow" }, shownName(name) ?? t("web.somebody"))),
  );
  openSheet(
    t("talk.mute"),
    h("div", {}, row(EVERYBODY, h("b", { class: "grow" }, t("talk.mute_all"))), people),
    h("p", { class: "hint" }, t("talk.mute_note")),
  );
}
