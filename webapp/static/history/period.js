/**
 * Choosing a period: a step either way, or from a sheet of the usual ones, any dates, and seasons and events.
 * @import { App } from "../app/routes.js"
 * @import { ListedContest, Period } from "./types.js"
 */

import { fill, h, icon, iconButton } from "../core/dom.js";
import { shownName } from "../core/names.js";
import { closeSheet, openSheet } from "../core/sheet.js";
import { t } from "../core/texts.js";
import { query } from "./words.js";

/** As the server reads them. Each has the text `period.<words>`. */
const USUAL = ["tonight", "yesterday", "week", "last week", "month", "last month", "year", "all"];

/**
 * @param {App} app
 * @param {string} room Whose seasons and events to offer, if anybody's.
 * @param {Period} period
 * @param {(words: string) => unknown} choose
 */
export function periodBar(app, room, period, choose) {
  /** @type {(name: string, label: string, key: string | null) => HTMLElement} */
  const step = (name, label, key) =>
    Object.assign(
      iconButton(name, t(label), () => key && choose(key)),
      { disabled: !key },
    );
  return h(
    "div",
    { class: "period" },
    step("back", "period.earlier", period.earlier),
    h(
      "button",
      { class: "period-title", title: t("period.choose"), onclick: () => openPeriods(app, room, choose) },
      h("span", {}, shownName(period.title, 60)),
      icon("next"),
    ),
    step("next", "period.later", period.later),
  );
}

/** @type {(app: App, room: string, choose: (words: string) => unknown) => void} */
function openPeriods(app, room, choose) {
  /** @param {string} words */
  function pick(words) {
    closeSheet();
    choose(words);
  }

  const contests = h("section", { hidden: true });
  openSheet(
    t("period.choose"),
    h(
      "div",
      { class: "period-usual" },
      USUAL.map((words) =>
        h(
          "button",
          { class: "button small", onclick: () => pick(words) },
          t(`period.${words.replace(" ", "_")}`),
        ),
      ),
    ),
    dateRange(pick),
    h("p", { class: "hint" }, t("period.dawn")),
    contests,
  );

  /** @param {{ contests: ListedContest[] }} listed */
  function list(listed) {
    const rows = listed.contests.map(({ key, title, played }) =>
      h(
        "button",
        { class: "row", onclick: () => pick(key) },
        h("bdi", { class: "grow" }, shownName(title, 40)),
        h("span", { class: "hint" }, played),
        icon("next"),
      ),
    );
    fill(contests, h("h3", { class: "hint" }, t("period.contests")), rows);
    contests.hidden = false;
  }

  // The dates still serve if this fails, as it does for a group that the person has left.
  if (room) app.call(`/api/rooms/${room}/contests?${query({})}`).then(list, () => {});
}

/** @param {(words: string) => void} pick Either date alone gives that day, and the two may come in any order. */
function dateRange(pick) {
  const inputs = [0, 1].map(() => h("input", { type: "date", min: "2000-01-01", max: "2067-12-31" }));
  /** @param {Event} event */
  function onsubmit(event) {
    event.preventDefault();
    const dates = inputs.map((input) => input.value).filter(Boolean);
    if (dates.length) pick(dates.sort().join("~"));
    else inputs[0].focus();
  }
  return h(
    "form",
    { class: "period-range", onsubmit },
    h("label", {}, h("span", { class: "hint" }, t("period.from")), inputs[0]),
    h("label", {}, h("span", { class: "hint" }, t("period.to")), inputs[1]),
    h("button", { class: "button primary" }, t("period.show")),
  );
}
