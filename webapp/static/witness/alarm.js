/**
 * The alarm, with its evidence to take away. The server that it accuses has no part in saving that.
 * @import { App } from "../app/routes.js"
 * @import { Notes } from "./notes.js"
 */

import { h, icon } from "../core/dom.js";
import { openSheet } from "../core/sheet.js";
import { haptic, inTelegram } from "../core/telegram.js";
import { t } from "../core/texts.js";
import { toast } from "../core/toast.js";
import { checkEnded } from "./checking.js";
import { notebook } from "./notebook.js";
import { fold, handName, lead, styles } from "./parts.js";

/** Checks run one after another, so that no hand is fetched twice. @type {Promise<unknown>} */
let checking = Promise.resolve();

/**
 * @param {App} app
 * @param {string} [running]
 */
export async function checkAndAlert(app, running) {
  checking = checking.then(() => checkEnded(notebook, app.call, running));
  await Promise.all([checking, styles]);
  const unseen = notebook.all("alarms").find(({ outcome }) => !outcome?.seen);
  if (!unseen || document.querySelector("dialog[open] .witness-evidence")) return;
  openAlarm(unseen);
  haptic("error");
}

/** @param {Notes} notes */
export function openAlarm(notes) {
  const { reason, proven, evidence = "" } = notes.outcome ?? {};
  const name = `oyako-evidence-${notes.hand}.json`;
  const file = new File([evidence], name, { type: "application/json" });
  const text = h(
    "textarea",
    { class: "code", readonly: true, rows: 5, "aria-label": t("witness.evidence") },
    evidence,
  );
  const asText = fold(t("witness.as_text"), text);

  async function copy() {
    try {
      await navigator.clipboard.writeText(evidence);
      toast(t("witness.copied"));
    } catch {
      asText.open = true;
      text.select();
      toast(t("witness.copy_by_hand"));
    }
  }

  function save() {
    if (inTelegram())
      navigator.share({ files: [file] }).catch((error) => (error.name === "AbortError" ? undefined : copy()));
    else h("a", { href: URL.createObjectURL(file), download: name }).click();
  }

  // Telegram's apps ignore a download that doesn't come from a server, but some can share a file.
  const canSave = !inTelegram() || navigator.canShare?.({ files: [file] });
  const sheet = openSheet(
    t("witness.status.alarm"),
    lead("alarm", t(`witness.charge.${reason}`), handName(notes)),
    h("p", { "data-proven": String(proven) }, t(proven ? "witness.proven" : "witness.own_word")),
    h(
      "div",
      { class: "witness-evidence" },
      h("button", { class: "button primary", onclick: copy }, icon("copy"), t("witness.copy")),
      canSave && h("button", { class: "button", onclick: save }, icon("download"), t("witness.save")),
    ),
    h("p", { class: "hint" }, t("witness.how")),
    h("p", { class: "code" }, "oyako verify evidence.json --key keys.json"),
    asText,
  );
  sheet.addEventListener("close", () =>
    notebook.change(notes.hand, ({ outcome }) => Object.assign(outcome ?? {}, { seen: true })),
  );
}
