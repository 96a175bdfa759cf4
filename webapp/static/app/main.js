/**
 * The Mini App's start: sign in, then show one page at a time.
 * @import { App, Route } from "./routes.js"
 * @import { Session } from "./session.js"
 */

import { explain, Refused, request } from "../core/api.js";
import { fill, h } from "../core/dom.js";
import { notice, showUnreachable } from "../core/notice.js";
import { closeSheet } from "../core/sheet.js";
import { setBackButton, startTelegram } from "../core/telegram.js";
import { loadTexts, preferredLanguage, t } from "../core/texts.js";
import { addressOf, HOME, PAGES, routeOf } from "./routes.js";
import { keepSession, signIn } from "./session.js";

const launch = startTelegram();

/** @type {(label: string, onclick: () => unknown) => HTMLElement} */
const button = (label, onclick) => h("button", { class: "button primary", onclick }, t(label));

/** @param {unknown} error */
const needsLaunch = (error) => error instanceof Refused && /^(launch|session)_/.test(error.refusal.reason);

async function start() {
  try {
    const session = await signIn(launch);
    await loadTexts(session?.language ?? preferredLanguage());
    if (session) return run(session);
    const verify = h("a", { class: "button", href: "/verify" }, t("web.verify_a_record"));
    fill(document.body, notice(t("web.outside"), t("web.outside_note"), verify));
  } catch (error) {
    await loadTexts(preferredLanguage());
    if (needsLaunch(error)) fill(document.body, notice(t("web.relaunch"), explain(error)));
    else fill(document.body, notice(t("web.unavailable"), explain(error), button("web.retry", start)));
  }
}

/** @param {Session} session */
function run(session) {
  /** @type {Route[]} The browser's history is left alone, as a frame shares it with Telegram Web. */
  const trail = [];
  let route = routeOf(new URLSearchParams(location.search), launch);
  let visit = new AbortController();

  /** @type {App} */
  const app = {
    session,
    call: (path, body) => request(path, { body, token: session.token }),
    go(page, id = "") {
      trail.push(route);
      show({ page, id });
    },
    replace: (page, id = "") => show({ page, id }),
    back: () => show(trail.pop() ?? HOME),
    async setLanguage(language) {
      session.language = language;
      keepSession(session);
      show(routeOf(new URLSearchParams(location.search), ""));
      await app.call("/api/language", { language });
    },
    fail(error) {
      visit.abort();
      if (needsLaunch(error)) {
        keepSession(null);
        return fill(document.body, notice(t("web.relaunch"), explain(error)));
      }
      const home =
        route.page !== "home" && h("button", { class: "button", onclick: () => show(HOME) }, t("web.home"));
      const retry = button("web.retry", () => show(route));
      fill(document.body, notice(t("web.unavailable"), explain(error), retry, home));
    },
  };

  /** @param {Route} next */
  async function show(next) {
    route = next;
    visit.abort();
    visit = new AbortController();
    const { signal } = visit;
    if (route.page === "home") trail.length = 0;
    history.replaceState(null, "", addressOf(route) + location.hash);
    setBackButton(route.page === "home" ? null : () => closeSheet() || app.back());
    const root = h("div", { class: "page" });
    fill(document.body, root);
    try {
      const { page } = await PAGES[route.page]();
      if (!signal.aborted) await page(root, app, route.id, signal);
    } catch (error) {
      if (!signal.aborted) app.fail(error);
    }
  }

  show(route);
}

// A new launch into the same frame changes only the fragment, which loads nothing by itself.
addEventListener("hashchange", () => location.hash.includes("tgWebAppData") && location.reload());
start().catch(showUnreachable);
