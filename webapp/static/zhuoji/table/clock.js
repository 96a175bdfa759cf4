import { createCountdown, serverNow } from "../../core/countdown.js";
import { h } from "../../core/dom.js";
import { play } from "../../core/sound.js";
import { haptic } from "../../core/telegram.js";
import { t } from "../../core/texts.js";

/** A countdown that runs through the move's own time first, and then through the time bank. */
export function createClock() {
  const reserve = h("small", { class: "mj-reserve", title: t("mahjong.bank") });
  const countdown = createCountdown(() => {
    if (reserve.textContent) return;
    play("tick");
    haptic("light");
  });
  const element = h("span", { class: "mj-clock" }, countdown.element, reserve);
  let timer = 0;

  /**
   * @param {number | null} deadline
   * @param {number} bank The milliseconds of it that come from the bank.
   */
  function set(deadline, bank) {
    clearTimeout(timer);
    const ownTime = deadline === null ? 0 : deadline - bank - serverNow();
    const hasReserve = bank > 0 && ownTime > 0;
    element.hidden = deadline === null;
    element.classList.toggle("banked", bank > 0 && !hasReserve);
    reserve.textContent = hasReserve ? `+${Math.ceil(bank / 1000)}` : "";
    countdown.set(deadline !== null && hasReserve ? deadline - bank : deadline);
    if (hasReserve) timer = setTimeout(() => set(deadline, bank), ownTime);
  }

  return { element, set };
}
