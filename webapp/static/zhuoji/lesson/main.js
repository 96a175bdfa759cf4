/** The page at `/learn`. */

import { signIn } from "../../app/session.js";
import { keepTrail } from "../../app/trail.js";
import { request } from "../../core/api.js";
import { showFailure, showUnreachable } from "../../core/notice.js";
import { closeSheet } from "../../core/sheet.js";
import { setBackButton, startTelegram } from "../../core/telegram.js";
import { loadTexts, preferredLanguage } from "../../core/texts.js";
import { ready } from "../live.js";
import { showLesson } from "./lesson.js";
import { watchTable, waysOn } from "./onward.js";

const launch = startTelegram();
// Opened from a chat, it has no page of the Mini App behind it.
if (launch) keepTrail([]);

async function start() {
  // The lesson needs no session. One only tells the person's language, and opens the way to the Mini App.
  const session = await signIn(launch).catch(() => null);
  await loadTexts(session?.language ?? preferredLanguage());
  if (session) setBackButton(() => closeSheet() || location.replace("/app"));
  try {
    const [lesson] = await Promise.all([request("/api/lesson"), ready]);
    showLesson(lesson.steps, () => waysOn(session, lesson.bot_link));
    if (session) watchTable(session);
  } catch (error) {
    showFailure(error);
  }
}

start().catch(showUnreachable);
