/** Small values remembered on the device. Where storage is forbidden, as in some frames, they last for the page. */

/** @type {Map<string, string>} */
const unsaved = new Map();

/**
 * The frames of one tab share its session storage, so each keeps to the part under its own name.
 * @type {(name: string, storage: string) => string}
 */
const keyOf = (name, storage) =>
  storage === "sessionStorage" && parent !== window ? `oyako.${window.name}.${name}` : `oyako.${name}`;

/**
 * @template Value
 * @param {string} name
 * @param {Value} fallback
 * @param {"localStorage" | "sessionStorage"} [storage]
 * @returns {Value}
 */
export function recall(name, fallback, storage = "localStorage") {
  try {
    return (
      JSON.parse(unsaved.get(name) ?? window[storage].getItem(keyOf(name, storage)) ?? "null") ?? fallback
    );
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
    window[storage].setItem(keyOf(name, storage), json);
    unsaved.delete(name);
  } catch {
    unsaved.set(name, json);
  }
}

/** @param {string} name Of a value in the lasting storage. */
export function forget(name) {
  unsaved.delete(name);
  try {
    localStorage.removeItem(keyOf(name, "localStorage"));
  } catch {
    // It was never stored.
  }
}
