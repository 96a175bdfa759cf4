/**
 * Verifies all of a person's hands in a room, and shows how many of the room's were cancelled, and why.
 * @import { Page } from "../app/routes.js"
 * @import { Audited } from "./auditing.js"
 * @import { RoomCounts } from "./types.js"
 */

import { explain } from "../core/api.js";
import { fill, h } from "../core/dom.js";
import { hasText, language, number, t } from "../core/texts.js";
import { bar, styles as frameStyles } from "../history/frame.js";
import { followLog, keptForks } from "../verify/public-log.js";
import { checkAndAlert, openAlarm } from "./alarm.js";
import { audit } from "./auditing.js";
import { notebook } from "./notebook.js";
import { fold, handName, lead, styles } from "./parts.js";

const MOST_LISTED = 50;

/** @type {Page} */
export async function page(root, app, id, leaving) {
  const room = encodeURIComponent(id);
  const [counts] = await Promise.all([app.call(`/api/rooms/${room}/cancellations`), styles, frameStyles]);
  const own = h("section", { class: "card", role: "status" });
  root.append(
    bar(app, t("witness.all")),
    h(
      "main",
      { class: "witness-page" },
      own,
      cancellations(counts),
      fold(t("witness.all.what"), h("p", {}, t("witness.all.about"))),
    ),
  );

  /** @type {Audited[]} */
  const hands = [];
  const showProgress = () => fill(own, lead("waiting", t("witness.all.working", { count: hands.length })));
  showProgress();
  try {
    await Promise.all([checkAndAlert(app), followLog()]);
    for await (const more of audit(notebook, app.call, room)) {
      if (leaving.aborted) return;
      hands.push(...more);
      showProgress();
    }
    fill(own, result(hands, id));
  } catch (error) {
    const again = h(
      "button",
      { class: "button", onclick: () => app.replace("fairness", id) },
      t("witness.all.again"),
    );
    fill(own, lead("partial", t("witness.all.stopped", { count: hands.length }), explain(error)), again);
  }
}

/**
 * @param {Audited[]} hands
 * @param {string} room
 */
function result(hands, room) {
  const alarms = notebook.all("alarms").filter((notes) => notes.room === room);
  const failed = hands.filter(
    ({ played, status }) => status === "failed" && alarms.every(({ hand }) => hand !== played.hand),
  );
  const [wrong, unable] = [
    alarms.length + failed.length,
    hands.filter(({ status }) => status === "unable").length,
  ];
  const witnessed = t("witness.all.witnessed", { count: hands.filter(({ witnessed }) => witnessed).length });
  /** @type {Parameters<typeof lead>} */
  let words = ["checked", t("witness.all.passed", { count: hands.length }), witnessed];
  if (!hands.length) words = ["waiting", t("witness.all.none")];
  if (unable) words = ["partial", t("witness.all.unable", { count: unable, total: hands.length })];
  const isForked = keptForks().some(({ admitted }) => !admitted);
  if (isForked) words = ["alarm", t("witness.charge.fork")];
  if (wrong)
    words = ["alarm", t("witness.all.failed", { count: wrong }), isForked && t("witness.charge.fork")];
  return [
    lead(...words),
    keptForks().some(({ admitted }) => admitted) && h("p", { class: "loss" }, t("witness.doubt.fork")),
    ...alarms.map((notes) =>
      h(
        "button",
        { class: "button danger", onclick: () => openAlarm(notes) },
        t("witness.see_alarm", { hand: handName(notes) }),
      ),
    ),
    ...failed
      .slice(0, MOST_LISTED)
      .map(({ played: { game, at, link } }) =>
        h(
          "a",
          { class: "button danger", href: link && `/verify?link=${link}` },
          `${t(`game.${game}`)} · ${new Date(at).toLocaleString(language())}`,
        ),
      ),
  ];
}

/** @param {RoomCounts} counts */
function cancellations({ played, cancelled }) {
  const sum = (/** @type {Record<string, number>} */ counts) =>
    Object.values(counts).reduce((total, count) => total + count, 0);
  const [early, late] = [sum(cancelled.early), sum(cancelled.late)];
  /** @type {(when: "early" | "late") => HTMLElement[]} */
  const reasons = (when) =>
    Object.entries(cancelled[when])
      .sort(([, one], [, other]) => other - one)
      .map(([reason, count]) =>
        h(
          "p",
          { class: "row" },
          h(
            "span",
            { class: "grow" },
            hasText(`witness.why.${reason}`) ? t(`witness.why.${reason}`) : reason,
          ),
          h("b", {}, number(count)),
        ),
      );
  return h(
    "section",
    { class: "card witness-cancelled" },
    h("h3", {}, t("witness.cancelled.counts", { played, cancelled: early + late })),
    late > 0 && [h("p", { class: "loss" }, t("witness.cancelled.late", { count: late })), ...reasons("late")],
    early > 0 && [
      h("p", { class: "hint" }, t("witness.cancelled.before", { count: early })),
      ...reasons("early"),
    ],
  );
}
