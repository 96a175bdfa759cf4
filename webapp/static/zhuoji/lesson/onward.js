/**
 * Where the lesson leads: back to the learner's table, or into a match against computers.
 * @import { Session } from "../../app/session.js"
 */

import { openSocket } from "../../app/socket.js";
import { keptTrail } from "../../app/trail.js";
import { explain, request } from "../../core/api.js";
import { h } from "../../core/dom.js";
import { openSheet } from "../../core/sheet.js";
import { haptic, openLink } from "../../core/telegram.js";
import { t } from "../../core/texts.js";
import { toast } from "../../core/toast.js";

/** @type {(key: string, href: string, follow: (href: string) => void) => HTMLElement} */
function link(key, href, follow) {
  /** @param {MouseEvent} event */
  function onclick(event) {
    event.preventDefault();
    follow(href);
  }
  return h("a", { class: "button", href, onclick }, t(key));
}

/** @param {string} href The lesson stays out of the history, which a frame shares with Telegram Web. */
const toApp = (href) => location.replace(href);

/** The table that the learner came from, if any. */
function tableBehind() {
  const route = keptTrail().at(-1);
  return route?.page === "table" ? route.id : null;
}

/** Without a query, the Mini App opens where it was left. */
const backLink = () => link("lesson.back_to_table", "/app", toApp);

/**
 * Calls the learner back if a match begins with them in it, since its clocks won't wait for the lesson.
 * @param {Session} session
 */
export function watchTable({ token }) {
  const [table, watching] = [tableBehind(), new AbortController()];
  if (!table) return;
  /** @type {Parameters<typeof openSocket>[1]["onUpdate"]} */
  function onUpdate(message) {
    if (message.type !== "table" || message.status === "lobby") return;
    // With the socket closed, whoever stays here is asked for their moves in the chat.
    watching.abort();
    if ((message.hand?.seat ?? null) === null) return;
    const back = backLink();
    back.classList.add("primary");
    openSheet(t("lesson.match_began"), back);
    haptic("warning");
  }
  const ignore = () => {};
  const listeners = { onUpdate, onTalk: ignore, onDenied: () => watching.abort(), onConnection: ignore };
  openSocket({ token, table }, listeners, watching.signal);
}

/** @param {Session} session */
function matchButton({ token }) {
  /** @param {{ currentTarget: HTMLButtonElement }} event */
  async function onclick({ currentTarget: button }) {
    button.disabled = true;
    try {
      const { table } = await request("/api/tables", { body: { game: "zhuoji", quick: true }, token });
      toApp(`/app?table=${table}`);
    } catch (error) {
      toast(explain(error));
      button.disabled = false;
    }
  }
  return h("button", { class: "button", onclick }, t("lesson.play"));
}

/**
 * The first is the one to suggest.
 * @param {Session | null} session Null outside Telegram.
 * @param {string} botLink Starts such a match in the bot's chat.
 */
export function waysOn(session, botLink) {
  if (!session) return [link("lesson.open_bot", botLink, openLink)];
  if (tableBehind()) return [backLink()];
  return [matchButton(session), link("web.home", "/app?home", toApp)];
}
