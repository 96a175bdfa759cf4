/**
 * The table's shield, which shows how this device's check of the last hand came out. What checks and explains
 * is loaded once it is needed.
 * @import { Table } from "../core/types.js"
 * @import { Order } from "../witness/witness.js"
 * @import { App } from "./routes.js"
 * @import { Answer } from "./socket.js"
 */

import { serverNow } from "../core/countdown.js";
import { h, iconButton } from "../core/dom.js";
import { t } from "../core/texts.js";
import { notebook } from "../witness/notebook.js";
import { createWitness } from "../witness/witness.js";

/** The waits before each further try at checking a hand, if the server didn't answer. */
const RETRIES_MS = [3_000, 15_000, 60_000];

/**
 * Checks the hands that have ended since the app was last open, and shows any alarm that hasn't been seen.
 * @param {App} app
 * @param {string} [running]
 */
export async function checkWaitingHands(app, running) {
  const isWaiting = notebook.hands("unchecked").some((hand) => hand !== running);
  if (!isWaiting && notebook.all("alarms").every(({ outcome }) => outcome?.seen)) return;
  await import("../witness/alarm.js")
    .then(({ checkAndAlert }) => checkAndAlert(app, running))
    .catch(() => {});
}

/**
 * @param {App} app
 * @param {string} id The table's.
 * @param {(order: Order) => Promise<Answer>} send
 * @param {AbortSignal} leaving
 */
export function createFairness(app, id, send, leaving) {
  /** @type {Table | undefined} */
  let table;
  let timer = 0;
  const witness = createWitness({ send, notebook, now: serverNow, onEnded: () => check() });
  const status = h("span", { class: "unseen", role: "status" });
  const button = iconButton("shield", t("web.fair"), async () => {
    const { openFairness } = await import("../witness/sheet.js");
    if (table) openFairness(app, table);
  });
  button.classList.add("shield");
  leaving.addEventListener("abort", () => clearTimeout(timer));

  async function check(tries = 0) {
    clearTimeout(timer);
    await checkWaitingHands(app, table?.hand?.id);
    if (leaving.aborted) return;
    showOutcome();
    if (isBehind() && tries < RETRIES_MS.length) timer = setTimeout(check, RETRIES_MS[tries], tries + 1);
  }

  const isBehind = () => notebook.all("unchecked").some((notes) => notes.table === id && notes.passed);

  /** An alarm stays for as long as the table does. A tick is never shown for a hand that isn't checked yet. */
  function showOutcome() {
    const here = [...notebook.all("recent"), ...notebook.all("alarms")].filter((notes) => notes.table === id);
    const latest = here.filter(({ outcome }) => outcome?.status !== "cancelled").at(-1)?.outcome?.status;
    const shown = latest === "alarm" || !isBehind() ? latest : undefined;
    button.dataset.status = shown ?? "";
    status.textContent = shown ? t(`witness.status.${shown}`) : "";
  }

  return {
    ...witness,
    button: [button, status],
    /** @param {Table} next */
    follow(next) {
      const [isFirst, isNew] = [!table, table?.hand?.id !== next.hand?.id];
      table = next;
      witness.follow(next);
      if (isNew) showOutcome();
      if (isFirst) check();
    },
  };
}
