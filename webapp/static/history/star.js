/**
 * A person's favourite hands.
 * @import { App } from "../app/routes.js"
 * @import { StarredHand } from "./types.js"
 */

import { explain } from "../core/api.js";
import { h, icon } from "../core/dom.js";
import { haptic } from "../core/telegram.js";
import { t } from "../core/texts.js";
import { toast } from "../core/toast.js";
import { ID_LENGTH } from "./words.js";

/** @type {(app: App) => Promise<StarredHand[]>} */
export const favourites = async (app) => (await app.call("/api/history/favourites")).hands;

/**
 * A line for the viewer's menu. It shows once it is known whether the hand has its star.
 * @param {App} app
 * @param {string} link Either of the hand's two, which both begin with its id.
 */
export function starRow(app, link) {
  const row = h("label", { class: "row", hidden: true }, h("span", { class: "grow" }, t("history.star")));
  favourites(app).then(
    (hands) => {
      row.append(
        starButton(
          app,
          link,
          hands.some((each) => each.link.startsWith(link.slice(0, ID_LENGTH))),
        ),
      );
      row.hidden = false;
    },
    () => {},
  );
  return row;
}

/**
 * Keeps one of the person's hands among their favourites, or lets it go. Taps are sent one after another.
 * @param {App} app
 * @param {string} link
 * @param {boolean} starred
 */
export function starButton(app, link, starred) {
  let [wanted, stored, sending] = [starred, starred, Promise.resolve()];

  /** @param {boolean} on */
  function show(on) {
    wanted = on;
    button.setAttribute("aria-pressed", String(on));
  }

  async function send() {
    try {
      if (wanted !== stored) stored = (await app.call("/api/history/favourites", { link, on: wanted })).on;
    } catch (error) {
      show(stored);
      toast(explain(error));
    }
  }

  /** @param {Event} event */
  function onclick(event) {
    event.stopPropagation();
    haptic("select");
    show(!wanted);
    sending = sending.then(send);
  }

  const button = h(
    "button",
    { class: "icon-button star", "aria-label": t("history.star"), "aria-pressed": starred, onclick },
    icon("star"),
  );
  return button;
}
