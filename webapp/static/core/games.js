/**
 * How a game plugs in. `static/<game>/board.js` draws its views, for the live table and the viewer alike,
 * and `static/<game>/live.js` adds the controls. Each is imported only when it is needed.
 *
 * Both are given an empty `root`: a positioned flex column of definite size (about 360×430 in a phone's
 * viewer and 360×590 at its live table) that is a CSS size container named `stage`.
 *
 * @import { Command, GameEvent, GameName, Hand, Player, Refusal, Replay, Table, Wallet } from "./types.js"
 */

/**
 * @template [View=any]
 * @typedef {object} Scene
 * @property {View} view
 * @property {Player[]} players
 * @property {number | null} seat The seat to look from; null for a spectator.
 * @property {boolean} open Whether to show every hand. A replay's views hold them all, so the board hides them.
 * @property {GameEvent | null} event What led to this view, if known.
 * @property {boolean} animate False after a jump, and when the person prefers reduced motion.
 * @property {number} [speed] 1 unless the viewer plays faster or slower.
 */

/**
 * @template [View=any]
 * @typedef {object} Board
 * @property {(scene: Scene<View>) => void | Promise<void>} draw May be called again at any moment. Playback
 *   waits for a promise, if one is returned.
 */

/**
 * Where the viewer stands. `step` counts from 1, and `go` moves there, to another seat too if one is given.
 * @typedef {object} Moment
 * @property {Replay} replay
 * @property {number} step
 * @property {number | null} seat
 * @property {boolean} open
 * @property {(step: number, seat?: number) => void} go
 */

/**
 * A tab of the viewer, drawn anew at every step while it is open.
 * @typedef {object} Panel
 * @property {string} title A text's key.
 * @property {(moment: Moment) => Node} draw
 */

/**
 * The exports of `board.js`.
 * @typedef {object} BoardModule
 * @property {Promise<unknown>} ready Settles once its styles and art have loaded: see `loadStyles`.
 * @property {boolean} hidesHands Whether seats see different things, so that the viewer offers a choice.
 * @property {(root: HTMLElement) => Board} createBoard
 * @property {(moment: Moment) => string} caption For the game's own events; the viewer words `opened`, `sit`,
 *   `entropy`, `cancel` and `ended`.
 * @property {(replay: Replay) => { step: number, label: string }[]} landmarks
 * @property {(replay: Replay) => number} [opening] The first step with something to see, if it isn't the first.
 * @property {(event: GameEvent) => number} [dwell] Milliseconds that playback rests after the event.
 * @property {Panel[]} [panels] One titled `viewer.result` replaces the viewer's plain list of results.
 */

/**
 * What the shell does for a live table. It also keeps commitments and sends the device's entropy.
 * @typedef {object} Shell
 * @property {(command: Command, prompt?: number) => Promise<Refusal | null>} send Adds the latest hand and, unless
 *   one is given, its prompt. It survives a reconnect, and shows a refusal as a toast.
 * @property {(wallet: Wallet) => void} showWallet The game calls it, so that chips never give a result away early.
 * @property {(hand: Hand) => void} openReplay Opens a finished hand, from this person's seat.
 * @property {(link: string) => void} share Opens the share sheet for a finished hand.
 * @property {(id: string) => void} openTable
 * @property {() => void} goHome
 */

/**
 * @typedef {object} Live
 * @property {(table: Table) => void} update Gets every table message, a closed table's too.
 * @property {() => void} [destroy]
 */

/**
 * The exports of `live.js`. A change of language makes a new `Live`.
 * @typedef {object} LiveModule
 * @property {Promise<unknown>} ready
 * @property {(root: HTMLElement, shell: Shell) => Live} createLive
 */

/** @type {(game: GameName) => Promise<BoardModule>} */
export const loadBoard = (game) => load(`../${game}/board.js`);

/** @type {(game: GameName) => Promise<LiveModule>} */
export const loadLive = (game) => load(`../${game}/live.js`);

/** @param {string} path */
async function load(path) {
  const module = await import(path);
  await module.ready;
  return module;
}
