/**
 * One room's balance chart, and its ledger to download.
 * @import { App } from "../app/routes.js"
 * @import { Entry, Place } from "./types.js"
 */

import { oneAtATime } from "../core/actions.js";
import { h, iconButton } from "../core/dom.js";
import { download } from "../core/telegram.js";
import { number, t } from "../core/texts.js";
import { chart } from "./chart.js";
import { chips } from "./frame.js";
import { when } from "./words.js";

/**
 * @param {App} app
 * @param {Place} place
 */
export async function walletCard(app, { id, label }) {
  /** @type {{ entries: Entry[] }} */
  const { entries } = await app.call(`/api/rooms/${id}/ledger`);

  async function save() {
    const { path, name } = await app.call(`/api/rooms/${id}/export`, {});
    download(location.origin + path, name);
  }

  return h(
    "section",
    { class: "card history-wallet", "aria-label": t("history.balance") },
    h("h2", { class: "hint" }, `${t("history.balance")} · ${label}`),
    iconButton("download", t("history.export"), oneAtATime(save)),
    entries.length > 0 && balances(entries),
  );
}

/** @param {Entry[]} entries Oldest first; at least one. */
function balances(entries) {
  const points = entries.map((entry, index) => ({
    along: index,
    value: entry.after,
    caption: () => [`${when(entry.at)} · ${t(`entry.${entry.kind}`)} `, chips(entry.chips)],
  }));
  return chart(points, {
    label: t("history.balance"),
    summary: (extremes) => t("history.chart", { ...extremes, count: entries.length }),
    written: number,
  });
}
