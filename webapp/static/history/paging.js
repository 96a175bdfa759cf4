/** Lists that the server gives a page at a time, each page with the cursor of the next. */

import { explain } from "../core/api.js";
import { h } from "../core/dom.js";
import { t } from "../core/texts.js";
import { toast } from "../core/toast.js";

/**
 * @template Item
 * @typedef {{ items: Item[], next: string | number | null }} Listed
 */

/**
 * @template Item
 * @typedef {(cursor: string | number) => Promise<Listed<Item>>} FetchPage
 */

/** The server gives up on a page after a while. This many in a row may be empty before the person is asked. */
const EMPTY_PAGES = 5;

/**
 * The next page that has anything on it, if one is near.
 * @template Item
 * @param {FetchPage<Item>} fetchPage
 * @param {string | number} cursor
 */
async function nextItems(fetchPage, cursor = "") {
  let page = await fetchPage(cursor);
  for (let tries = 1; tries < EMPTY_PAGES && page.next && page.items.length === 0; tries++) {
    page = await fetchPage(page.next);
  }
  return page;
}

/**
 * A list that grows when asked. It begins with at least `count` items, so that a page can open as it was left.
 * @template Item
 * @param {FetchPage<Item>} fetchPage
 * @param {object} using
 * @param {number} using.count
 * @param {(item: Item, before: Item | undefined) => HTMLElement[]} using.draw The last of them takes the focus.
 * @param {string} using.none What to say if there is nothing.
 * @param {(count: number) => void} using.onLonger
 */
export async function pagedList(fetchPage, { count, draw, none, onLonger }) {
  const rows = h("div", { class: "past-rows" });
  const more = h("button", { class: "button", onclick: extend });
  /** @type {Listed<Item>} */
  const listed = { items: [], next: null };

  /** @param {Listed<Item>} page */
  function add({ items, next }) {
    const added = items.map((item, index) => draw(item, items[index - 1] ?? listed.items.at(-1)));
    listed.items.push(...items);
    listed.next = next;
    rows.append(...added.flat());
    if (!next && !rows.firstChild) rows.append(h("p", { class: "hint past-none" }, none));
    more.hidden = !next;
    more.textContent = t(items.length ? "history.more" : "history.further");
    return added;
  }

  async function extend() {
    more.disabled = true;
    try {
      const first = add(await nextItems(fetchPage, listed.next ?? ""))[0]?.at(-1);
      (first?.querySelector("button") ?? first)?.focus({ preventScroll: true });
      onLonger(listed.items.length);
    } catch (error) {
      toast(explain(error));
    }
    more.disabled = false;
  }

  add(await nextItems(fetchPage));
  while (listed.next && listed.items.length < count) {
    const page = await fetchPage(listed.next).catch(() => null);
    if (!page) break;
    add(page);
  }
  return h("div", { class: "past-list" }, rows, more);
}
