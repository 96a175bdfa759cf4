/**
 * The list of hands, which grows a page at a time.
 * @import { HistoryModule } from "../core/games.js"
 * @import { HandsPage, Played } from "./types.js"
 */

import { explain } from "../core/api.js";
import { h, icon } from "../core/dom.js";
import { signed, t, tone } from "../core/texts.js";
import { toast } from "../core/toast.js";
import { gameName, headline, when } from "./words.js";

/** The server gives up on a page after a while. This many in a row may be empty before the person is asked. */
const EMPTY_PAGES = 5;

/**
 * The next page that has a hand on it, if one is near.
 * @param {(cursor: string) => Promise<HandsPage>} fetchPage
 * @param {string} cursor
 */
async function nextHands(fetchPage, cursor = "") {
  let page = await fetchPage(cursor);
  for (let tries = 1; tries < EMPTY_PAGES && page.next && page.hands.length === 0; tries++) {
    page = await fetchPage(page.next);
  }
  return page;
}

/**
 * As many hands as were listed before, fetched anew.
 * @param {(cursor: string) => Promise<HandsPage>} fetchPage
 * @param {number} count
 */
export async function firstHands(fetchPage, count) {
  const listed = await nextHands(fetchPage);
  while (listed.next && listed.hands.length < count) {
    const page = await fetchPage(listed.next).catch(() => null);
    if (!page) break;
    listed.hands.push(...page.hands);
    listed.next = page.next;
  }
  return listed;
}

/**
 * @param {HandsPage} listed Later pages are added to it.
 * @param {object} using
 * @param {(cursor: string) => Promise<HandsPage>} using.fetchPage
 * @param {Map<string, HistoryModule>} using.games
 * @param {(room: string) => string | undefined} using.roomLabel
 * @param {(played: Played) => void} using.replay
 * @param {() => void} using.onLonger
 */
export function handList(listed, { fetchPage, games, roomLabel, replay, onLonger }) {
  const rows = h("div", { class: "history-rows" });
  const more = h("button", { class: "button", onclick: extend });

  /** @param {Played} played If its game has no part here, the game's name stands in for an emblem. */
  function row(played) {
    const own = games.get(played.game);
    const how = own?.remark?.(played);
    const details = [when(played.at), roomLabel(played.room)].filter(Boolean).join(" · ");
    return h(
      "button",
      { class: "row", disabled: !played.link, onclick: () => replay(played) },
      h("span", { class: "history-emblem" }, own?.emblem()),
      h(
        "span",
        { class: "grow" },
        h("span", { class: own ? "unseen" : "hint" }, gameName(played.game)),
        h("span", {}, headline(played), how && ` · ${how}`),
        h("span", { class: "hint" }, details),
      ),
      h("b", { class: tone(played.net) }, signed(played.net)),
      icon("next"),
    );
  }

  /** @param {HandsPage} page */
  function add({ hands, next }) {
    const added = hands.map(row);
    rows.append(...added);
    if (!next && !rows.firstChild) rows.append(h("p", { class: "hint" }, t("history.none")));
    more.hidden = !next;
    more.textContent = t(hands.length ? "history.more" : "history.further");
    return added;
  }

  async function extend() {
    more.disabled = true;
    try {
      const page = await nextHands(fetchPage, listed.next ?? "");
      listed.hands.push(...page.hands);
      listed.next = page.next;
      add(page)[0]?.focus({ preventScroll: true });
      onLonger();
    } catch (error) {
      toast(explain(error));
    }
    more.disabled = false;
  }

  add(listed);
  return [rows, more];
}
