/**
 * The fairness sheet: how the last hand's check came out, and folded below, each move's time and the values.
 * @import { App } from "../app/routes.js"
 * @import { WitnessModule } from "../core/games.js"
 * @import { Hand, Table } from "../core/types.js"
 * @import { Notes, Sent } from "./notes.js"
 */

import { h } from "../core/dom.js";
import { loadPart } from "../core/games.js";
import { openSheet } from "../core/sheet.js";
import { hasText, language, t } from "../core/texts.js";
import { openAlarm } from "./alarm.js";
import { notebook } from "./notebook.js";
import { fold, handName, lead, styles } from "./parts.js";
import { statementOf } from "./statements.js";

/**
 * @param {App} app
 * @param {Table} table
 */
export async function openFairness(app, table) {
  const [game] = await Promise.all([loadPart(table.game, "witness"), styles]);
  const isHere = (/** @type {Notes} */ notes) => notes.table === table.id;
  const alarms = notebook.all("alarms").filter(isHere);
  const ended = [...notebook.all("recent"), ...alarms, ...notebook.all("unchecked")]
    .filter(
      (notes) => isHere(notes) && notes.hand !== table.hand?.id && notes.outcome?.status !== "cancelled",
    )
    .sort((one, other) => one.number - other.number);
  const [last, running] = [ended.at(-1), table.hand && notebook.notesOf(table.hand.id)];
  const link = last?.link ?? table.last?.link;
  const shown = table.hand ?? table.last;
  openSheet(
    t("web.fair"),
    summary(alarms.at(-1) ?? last),
    ended
      .filter(({ outcome }) => outcome?.evidence)
      .map((notes) =>
        h(
          "button",
          { class: "button danger", onclick: () => openAlarm(notes) },
          t("witness.see_alarm", { hand: handName(notes) }),
        ),
      ),
    h(
      "button",
      { class: "button primary", onclick: () => app.go("fairness", table.room.id) },
      t("witness.all"),
    ),
    link && h("a", { class: "button", href: `/verify?link=${link}` }, t("web.verify_last")),
    [running, last].map((notes) => notes && moves(notes, game)),
    fold(t("witness.how_it_works"), h("p", {}, t("web.fair_note")), shown && values(shown)),
  );
}

/** @param {Notes | undefined} notes */
function summary(notes) {
  if (!notes) return lead("waiting", t("witness.watching"));
  if (!notes.outcome) return lead("waiting", t("witness.waiting"), handName(notes));
  const { status, reason } = notes.outcome;
  return lead(status, t(`witness.${status === "alarm" ? "charge" : status}.${reason}`), handName(notes));
}

/** @param {Hand} hand */
function values(hand) {
  const notes = notebook.notesOf(hand.id);
  const hasPledged = notes?.sent.some(({ command, refused }) => command.type === "pledge" && !refused);
  const entropy = [...(notes && hasPledged ? [notes.entropy] : []), ...hand.entropy];
  return [
    h("p", { class: "hint" }, t("web.commitment", { number: hand.number })),
    h("p", { class: "code" }, notes?.commitment ?? hand.commitment),
    notes && notes.commitment !== hand.commitment && h("p", { class: "loss" }, t("web.commitment_changed")),
    h("p", { class: "hint" }, t("web.entropy")),
    ...entropy.map((text) => h("p", { class: "code" }, text)),
    !entropy.length && h("p", {}, t(hand.entry_open ? "web.entropy_soon" : "web.entropy_none")),
  ];
}

/** @type {(notes: Notes, game: WitnessModule) => HTMLElement | null} */
function moves(notes, game) {
  const rows = notes.sent.flatMap((sent) => move(sent, game) ?? []).reverse();
  if (!rows.length) return null;
  const title = t("witness.moves", { hand: t(`card.number.${notes.game}`, { number: notes.number }) });
  const folded = fold(title, h("ul", { class: "witness-moves" }, rows));
  // Somebody whose move was just refused has come to see why.
  folded.open = rows[0].classList.contains("refused");
  return folded;
}

/** @type {(sent: Sent, game: WitnessModule) => HTMLElement | null} */
function move({ command, tapped, refused, acknowledgement, timedOut }, game) {
  const name = game.describe(command);
  if (!name || !acknowledgement) return null;
  const { at } = statementOf(acknowledgement);
  const why = hasText(`witness.refused.${refused}`) ? `witness.refused.${refused}` : "witness.refused.other";
  return h(
    "li",
    { class: refused && "refused" },
    h("b", {}, name),
    h("time", {}, clockTime(at)),
    h("small", { class: "hint" }, t("witness.delay", { seconds: seconds(at - tapped) })),
    refused &&
      h(
        "small",
        { class: "loss" },
        timedOut
          ? t("witness.timed_out", { time: clockTime(timedOut), seconds: seconds(at - timedOut) })
          : t(why),
      ),
  );
}

/** @param {number} ms */
const seconds = (ms) => (Math.max(0, ms) / 1000).toFixed(2);

/** @param {number} at */
const clockTime = (at) =>
  new Date(at).toLocaleTimeString(language(), {
    hour: "2-digit",
    minute: "2-digit",
    second: "2-digit",
    fractionalSecondDigits: 2,
    hourCycle: "h23",
  });
