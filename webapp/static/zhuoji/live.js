/**
 * Mahjong at a live table: chooses the screen, and paces the end of a hand. See `LiveModule` in core/games.js.
 * @import { Live, Shell } from "../core/games.js"
 * @import { Hand } from "../core/types.js"
 * @import { Screen } from "./parts.js"
 * @import { Match, Play, Table, View } from "./types.js"
 */

import { createCountdown, serverNow } from "../core/countdown.js";
import { fill, h, loadStyles } from "../core/dom.js";
import { play } from "../core/sound.js";
import { settle } from "../core/taps.js";
import { haptic } from "../core/telegram.js";
import { t } from "../core/texts.js";
import { ready as boardReady } from "./board.js";
import { createFriends, ready as friendsReady } from "./friends.js";
import { actsAsHost, lobby } from "./lobby.js";
import { openOptions } from "./options.js";
import { createPlay } from "./play.js";
import { gettingReady, result, standings } from "./screens.js";
import { flipped } from "./settlement.js";
import { slot } from "./slot.js";
import { applyNumerals } from "./tiles.js";

export { friendsButtons as menu } from "./friends.js";
export { leaving, mayLeave } from "./leaving.js";

export const ready = Promise.all([
  friendsReady,
  boardReady,
  loadStyles("/static/zhuoji/play.css"),
  loadStyles("/static/zhuoji/screens.css"),
  loadStyles("/static/zhuoji/scorecard.css"),
  loadStyles("/static/zhuoji/lobby.css"),
]);

const CALL_MS = 1600;
const FLIP_MS = 2400;
/** After somebody else changes the terms, before a tap can accept them. */
const READING_MS = 1200;

/** @type {(table: Table, play: Play) => Table} */
export function afterPlay(table, { now, deadline, bank, view, own }) {
  if (!table.hand) return table;
  const { seat } = table.hand;
  if (own && seat !== null) {
    const { hand, drawn, ...rest } = own;
    Object.assign(view, { seat, ...rest });
    Object.assign(view.seats[seat], { hand, drawn });
  }
  return { ...table, now, deadline, hand: { ...table.hand, view }, match: { ...table.match, bank } };
}

/**
 * @param {HTMLElement} root
 * @param {Shell} shell
 * @returns {Live}
 */
export function createLive(root, shell) {
  const [body, actions] = [h("div", { class: "mj-body" }), h("div", { class: "mj-buttons" })];
  const countdown = createCountdown();
  const page = h("div", { class: "mj-page" }, body, h("footer", {}, countdown.element, actions));
  const [showRoot, showBody, showActions] = [root, body, actions].map(slot);

  const friends = createFriends(shell);

  /** @type {Table} */
  let table;
  /** @type {Match} */
  let match;
  /** @type {{ id: string, play: ReturnType<typeof createPlay> } | null} The hand on the cloth. */
  let playing = null;
  /** @type {string | undefined} The finished hand whose result has been read. */
  let read;
  /** @type {number | undefined} */
  let seenTerms;
  let [timer, lapse, screenName, wantsRematch] = [0, 0, "", false];

  /** @param {Table} next */
  function update(next) {
    const isFirst = table === undefined;
    friends.update(next);
    // The server leaves the last hand out during play, when the options still offer it.
    [table, match] = [{ ...next, last: next.last ?? table?.last ?? null }, next.match];
    if (isFirst && !table.hand) read = table.last?.id;
    if (wantsRematch && match.rematch) {
      wantsRematch = false;
      return shell.openTable(match.rematch);
    }
    draw();
  }

  function draw() {
    const { hand, last, status } = table;
    // The end of a hand is shown out, even if the next deal doesn't wait.
    if (timer) return;
    if (last?.view.ending && last.id === playing?.id) return finale(last, playing.play);
    shell.showWallet(table.wallet);
    if (hand && hand.view.phase !== "seating") return drawPlay(hand);
    playing = null;
    const isReady =
      hand && match.seat !== null && match.seats[match.seat].ready && !match.seats[match.seat].auto;
    if (last?.view.settlement && last.id !== read && !isReady) {
      show(
        "result",
        [last.id, hand?.id, hand?.entropy, match.played],
        result(table, last, shell, readResult),
      );
    } else if (status === "lobby") drawLobby();
    else if (hand) show("ready", [match, hand], gettingReady(table, hand, match, shell));
    else if (match.standings.length)
      show("standings", [match, status], standings(table, match, shell, rematch));
    else showRoot("nothing", () => null);
  }

  function drawLobby() {
    const host = actsAsHost(table, match);
    show("lobby", [match, host, table.host, table.host_name, table.rules], lobby(table, match, shell));
    const isOwnChange = table.host && !match.seats[match.seat ?? -1]?.asked;
    if (match.terms !== (seenTerms ?? match.terms) && !isOwnChange) settle(actions, READING_MS);
    seenTerms = match.terms;
    clearTimeout(lapse);
    if (!host && match.seat !== null && match.host_lapses)
      lapse = setTimeout(draw, match.host_lapses - serverNow());
  }

  /** @param {Hand<View>} hand */
  function drawPlay(hand) {
    if (playing?.id !== hand.id)
      playing = { id: hand.id, play: createPlay(shell, () => openOptions(table, match, shell)) };
    const { element, draw } = playing.play;
    showRoot(hand.id, () => element);
    draw(hand, match, table.deadline);
  }

  /** @type {(name: string, shown: unknown[], screen: Screen) => void} */
  function show(name, shown, screen) {
    const arrived = showRoot("page", () => page) || name !== screenName;
    screenName = name;
    showBody([name, shown], () => screen.body);
    const labels = screen.actions.map((action) => action instanceof Node && action.textContent);
    if (showActions([name, labels, table.last?.id, match.terms], () => screen.actions)) settle(actions);
    countdown.set(table.hand ? table.deadline : null);
    if (arrived) body.scrollTop = 0;
  }

  /**
   * The winner's call over the open hands, then the flip, then the result.
   * @param {Hand<View>} last
   * @param {ReturnType<typeof createPlay>} cloth
   */
  function finale(last, cloth) {
    const { flip, settlement } = last.view;
    cloth.draw(last, match, null);
    function finish() {
      clearTimeout(timer);
      [timer, playing] = [0, null];
      const points = last.seat === null ? 0 : (settlement?.seats[last.seat].points ?? 0);
      if (points) play(points > 0 ? "win" : "lose");
      if (points > 0) haptic("success");
      draw();
    }
    timer = setTimeout(() => {
      if (!flip) return finish();
      cloth.element.append(
        h(
          "div",
          { class: "mj-finale", role: "status", "data-tap": true, onclick: finish },
          h("h2", {}, t("zhuoji.term.flip")),
          flipped(flip),
        ),
      );
      play(flip.golden ? "jackpot" : "tile");
      timer = setTimeout(finish, FLIP_MS);
    }, CALL_MS);
  }

  function readResult() {
    read = table.last?.id;
    if (table.hand && match.seat !== null) shell.send({ type: "ready" });
    draw();
  }

  async function rematch() {
    if (await shell.send({ type: "rematch" })) return;
    wantsRematch = true;
    update(table);
  }

  /** @param {KeyboardEvent} event */
  function onKey(event) {
    const isPlain = !(event.ctrlKey || event.metaKey || event.altKey);
    if (isPlain && root.checkVisibility?.() !== false && !document.querySelector("dialog[open]"))
      playing?.play.onKey(event);
  }

  applyNumerals();
  addEventListener("keydown", onKey);
  return {
    update,
    banner: friends.element,
    destroy() {
      friends.destroy();
      clearTimeout(timer);
      clearTimeout(lapse);
      removeEventListener("keydown", onKey);
      fill(root);
    },
  };
}
