/** The table's one timeline: what is to be shown, in order, each step for as long as it needs. */

/** @typedef {(isHurried: boolean) => number} Step Shows something, and gives the milliseconds to rest on it. */

/** A table that is further behind than this catches up at once. */
const LONGEST = 12;

export function createQueue() {
  /** @type {Step[]} */
  let steps = [];
  let timer = 0;

  function next() {
    timer = 0;
    while (steps.length && !timer) {
      const rest = steps.shift()?.(false);
      if (rest) timer = setTimeout(next, rest);
    }
  }

  /** Drops what is waiting. */
  function clear() {
    clearTimeout(timer);
    [steps, timer] = [[], 0];
  }

  /** Shows all that is waiting, without resting. */
  function hurry() {
    const waiting = steps;
    clear();
    for (const step of waiting) step(true);
  }

  /** @param {...Step} more */
  function add(...more) {
    if (steps.length > LONGEST) hurry();
    steps.push(...more);
    if (!timer) next();
  }

  return { add, hurry, clear };
}
