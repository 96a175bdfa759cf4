/** Small values remembered on the device. Where storage is forbidden, as in some frames, they last for the page. */

/** @type {Map<string, string>} */
const unsaved = new Map();

/**
 * @template Value
 * @param {string} name
 * @param {Value} fallback
 * @param {"localStorage" | "sessionStorage"} [storage]
 * @returns {Value}
 */
export function recall(name, fallback, storage = "localStorage") {
  try {
    return JSON.parse(unsaved.get(name) ?? window[storage].getItem(`oyako.${name}`) ?? "null") ?? fallback;
  } catch {
    return fallback;
  }
}

/**
 * @param {string} name
 * @param {unknown} value
 * @param {"localStorage" | "sessionStorage"} [storage]
 */
export function remember(name, value, storage = "localStorage") {
  const json = JSON.stringify(value);
  try {
    window[storage].setItem(`oyako.${name}`, json);
    unsaved.delete(name);
  } catch {
    unsaved.set(name, json);
  }
}
