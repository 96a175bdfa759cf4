/**
 * The Mini App's start: sign in, then show one page at a time.
 * @import { App, Route } from "./routes.js"
 * @import { Session } from "./session.js"
 */

import { request } from "../core/api.js";
import { fill, h } from "../core/dom.js";
import { showUnreachable } from "../core/notice.js";
import { dismissSheet } from "../core/sheet.js";
import { guardDoubleTaps } from "../core/taps.js";
import { setBackButton, startTelegram } from "../core/telegram.js";
import { loadTexts, preferredLanguage } from "../core/texts.js";
import { showPhotos } from "../talk/photos.js";
import { notebook } from "../witness/notebook.js";
import { checkWaitingHands } from "./fairness.js";
import { outsideTelegram, reasonOf, refusalNotice } from "./refusals.js";
import { addressOf, HOME, PAGES } from "./routes.js";
import { keepSession, signIn } from "./session.js";
import { keepTrail, startingTrail } from "./trail.js";
// Most launches are to a table, so that page comes in the first bundle.
import "./table.js";

/**
 * @param {string} launch
 * @param {Route[]} trail
 */
async function start(launch, trail) {
  const route = trail.at(-1) ?? HOME;
  try {
    const session = await signIn(launch, route.page === "table" ? route.id : undefined);
    await loadTexts(session?.language ?? preferredLanguage());
    if (session) run(session, trail.slice(0, -1), route);
    else fill(document.body, outsideTelegram(route));
  } catch (error) {
    await loadTexts(preferredLanguage());
    fill(document.body, refusalNotice(error, route, { retry: () => start(launch, trail) }));
  }
}

/**
 * @param {Session} session
 * @param {Route[]} behind The pages that Back leads through.
 * @param {Route} route
 */
function run(session, behind, route) {
  notebook.belongTo(session.person);
  let visit = new AbortController();

  /** @type {App} */
  const app = {
    session,
    call: (path, body) => request(path, { body, token: session.token }),
    go(page, id = "", place) {
      behind.push(route);
      show({ page, id, place });
    },
    replace: (page, id = "", place) => show({ page, id, place }),
    back: () => show(behind.pop() ?? HOME),
    place: () => route.place,
    keepPlace(place) {
      route = { ...route, place };
      keepTrail([...behind, route]);
    },
    async setLanguage(language) {
      session.language = language;
      keepSession(session);
      show(route);
      await app.call("/api/language", { language });
    },
    fail(error) {
      visit.abort();
      visit = new AbortController();
      const [reason, retry] = [reasonOf(error), () => show(route)];
      if (reason === "session_expired") keepSession(null);
      const again = session.launch ? () => start(session.launch, [...behind, route]) : undefined;
      fill(document.body, refusalNotice(error, route, { retry, home: () => show(HOME), signIn: again }));
      // The way in is often a tap in the group, from which the person comes back here.
      if (reason !== "session_expired")
        document.addEventListener("visibilitychange", () => document.hidden || retry(), {
          signal: visit.signal,
        });
    },
  };

  /** @param {Route} next */
  async function show(next) {
    visit.abort();
    visit = new AbortController();
    const { signal } = visit;
    route = next;
    if (route.page === "home") behind.length = 0;
    keepTrail([...behind, route]);
    history.replaceState(null, "", addressOf(route));
    setBackButton(route.page === "home" ? null : () => dismissSheet() || app.back());
    const root = h("div", { class: "page" });
    fill(document.body, root);
    try {
      const { page } = await PAGES[route.page]();
      if (!signal.aborted) await page(root, app, route.id, signal);
      // A table knows which hand still runs, and so does this itself.
      if (!signal.aborted && route.page !== "table") checkWaitingHands(app);
    } catch (error) {
      if (!signal.aborted) app.fail(error);
    }
  }

  showPhotos(app.call);
  show(route);
}

// A new launch into the same frame changes only the fragment, which loads nothing by itself.
addEventListener("hashchange", () => location.hash.includes("tgWebAppData") && location.reload());
guardDoubleTaps();
const launched = startTelegram();
start(launched, startingTrail(launched)).catch(showUnreachable);
