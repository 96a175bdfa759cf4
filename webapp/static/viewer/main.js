/**
 * The page at `/r/<link>`.
 * @import { Address } from "./share.js"
 */

import { explain } from "../core/api.js";
import { fill, h } from "../core/dom.js";
import { notice, showUnreachable } from "../core/notice.js";
import { recall } from "../core/preferences.js";
import { startTelegram } from "../core/telegram.js";
import { loadTexts, preferredLanguage, t } from "../core/texts.js";
import { urlOf } from "./share.js";
import { showViewer } from "./viewer.js";

let visit = new AbortController();

/** @returns {Address} */
function addressOfPage() {
  /** @param {string} name */
  const whole = (name) => {
    const value = new URLSearchParams(location.search).get(name) ?? "";
    return /^\d+$/.test(value) ? Number(value) : undefined;
  };
  return { link: location.pathname.split("/")[2], step: whole("step"), seat: whole("seat") };
}

/** @param {Address} address */
async function show(address) {
  visit.abort();
  visit = new AbortController();
  try {
    await showViewer(document.body, address, visit.signal, {
      // Someone who came by way of the Mini App has no address bar to return with.
      back: recall("session", null, "sessionStorage") ? () => location.assign("/app") : undefined,
      setLanguage: (_code, at) => show(at),
      openHand(link, seat) {
        history.pushState(null, "", urlOf({ link, seat }));
        show({ link, seat });
      },
    });
  } catch (error) {
    const retry = h("button", { class: "button primary", onclick: () => location.reload() }, t("web.retry"));
    fill(document.body, notice(t("web.unavailable"), explain(error), retry));
  }
}

startTelegram();
addEventListener("popstate", () => show(addressOfPage()));
loadTexts(preferredLanguage()).then(() => show(addressOfPage()), showUnreachable);
