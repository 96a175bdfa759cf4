/**
 * Where the lesson leads: back to the learner's table, or into a match against computers.
 * @import { Session } from "../../app/session.js"
 */

import { keptTrail } from "../../app/trail.js";
import { explain, request } from "../../core/api.js";
import { h } from "../../core/dom.js";
import { openLink } from "../../core/telegram.js";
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
  // Without a query, the Mini App opens where it was left.
  if (keptTrail().at(-1)?.page === "table") return [link("lesson.back_to_table", "/app", toApp)];
  return [matchButton(session), link("web.home", "/app?home", toApp)];
}
