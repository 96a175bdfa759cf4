/** A position among a replay's steps, which can move on by itself. */

export const SPEEDS = [1, 2, 4, 0.5];

/**
 * @param {number} steps
 * @param {(animate: boolean) => Promise<number>} show Draws the present step, and gives the milliseconds to rest on it.
 * @param {() => void} onPause
 */
export function createPlayer(steps, show, onPause) {
  let [moves, timer] = [0, 0];

  /**
   * @param {number} step
   * @param {boolean} animate
   */
  async function moveTo(step, animate) {
    const move = ++moves;
    clearTimeout(timer);
    player.step = Math.max(1, Math.min(steps, step));
    player.playing &&= player.step < steps;
    const rest = await show(animate);
    if (move === moves && player.playing)
      timer = setTimeout(() => moveTo(player.step + 1, true), rest / player.speed);
  }

  const player = {
    step: 1,
    speed: 1,
    playing: false,
    /** @type {(step: number, playing: boolean) => void} */
    start(step, playing) {
      player.playing = playing;
      moveTo(step, false);
    },
    /** @param {number} step Only a single step forward is animated. */
    seek(step) {
      player.playing = false;
      moveTo(step, step === player.step + 1 && step <= steps);
    },
    play() {
      player.playing = true;
      moveTo(player.step < steps ? player.step + 1 : 1, true);
    },
    pause() {
      clearTimeout(timer);
      player.playing = false;
      onPause();
    },
    toggle() {
      player[player.playing ? "pause" : "play"]();
    },
  };
  return player;
}
