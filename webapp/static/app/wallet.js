/**
 * A room's wallet on the home page.
 * @import { Wallet } from "../core/types.js"
 * @import { App } from "./routes.js"
 */

import { oneAtATime } from "../core/actions.js";
import { h, icon } from "../core/dom.js";
import { play } from "../core/sound.js";
import { haptic } from "../core/telegram.js";
import { number, t } from "../core/texts.js";
import { toast } from "../core/toast.js";

/** @param {Wallet} wallet */
export const walletLine = ({ balance, held }) =>
  h(
    "p",
    {},
    icon("chip"),
    h("b", {}, number(balance)),
    held > 0 && h("small", {}, t("web.held", { chips: held })),
  );

/** @type {(app: App, room: string, onClaimed: () => Promise<void>, look: "primary" | "gold") => HTMLElement} */
export function dailyButton(app, room, onClaimed, look) {
  const onclick = oneAtATime(async () => {
    const { chips } = await app.call(`/api/rooms/${room}/daily`, {});
    toast(t("home.claimed", { chips }));
    play("win");
    haptic("success");
    await onClaimed();
  });
  return h("button", { class: `button small ${look}`, onclick }, icon("gift"), t("home.daily"));
}
