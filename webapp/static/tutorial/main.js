/** The page at `/learn`. */

import { signIn } from "../app/session.js";
import { explain, request } from "../core/api.js";
import { fill, h } from "../core/dom.js";
import { notice, showUnreachable } from "../core/notice.js";
import { closeSheet } from "../core/sheet.js";
import { setBackButton, startTelegram } from "../core/telegram.js";
import { loadTexts, preferredLanguage, t } from "../core/texts.js";
import { ready } from "../zhuoji/live.js";
import { showLesson } from "./lesson.js";

const launch = startTelegram();

async function start() {
  // The lesson needs no session. One only tells the person's language, and opens the way to the Mini App.
  const session = await signIn(launch).catch(() => null);
  await loadTexts(session?.language ?? preferredLanguage());
  if (session) setBackButton(() => closeSheet() || location.replace("/app"));
  try {
    const [lesson] = await Promise.all([request("/api/lesson"), ready]);
    showLesson(lesson, session !== null);
  } catch (error) {
    const retry = h("button", { class: "button primary", onclick: () => location.reload() }, t("web.retry"));
    fill(document.body, notice(t("web.unavailable"), explain(error), retry));
  }
}

start().catch(showUnreachable);
