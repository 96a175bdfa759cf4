/**
 * Strings among the children become text nodes, so nothing here is ever parsed as HTML.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {(Node | string | null | undefined | false)[]} children
 */
export function el(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  for (const child of children) if (child) element.append(child);
  return element;
}

/**
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} kind
 */
export function byId(id, kind) {
  const element = document.getElementById(id);
  if (!(element instanceof kind)) throw new Error(`The page has no ${kind.name} #${id}`);
  return element;
}

/** @param {string} name */
export function icon(name) {
  const namespace = "http://www.w3.org/2000/svg";
  const svg = document.createElementNS(namespace, "svg");
  svg.setAttribute("class", "icon");
  svg.ariaHidden = "true";
  svg.appendChild(document.createElementNS(namespace, "use")).setAttribute("href", `page/icons.svg#${name}`);
  return svg;
}

/** @type {WeakMap<Element, string>} */
const drawn = new WeakMap();

/**
 * Draws only when `source` has changed: a needless redraw would drop a click, the focus or a selection.
 * @param {Element} container
 * @param {unknown} source
 * @param {() => (Node | string | null | false)[]} draw
 */
export function redraw(container, source, draw) {
  const key = JSON.stringify(source);
  if (drawn.get(container) === key) return;
  drawn.set(container, key);
  const focused = container.contains(document.activeElement) && document.activeElement?.textContent;
  container.replaceChildren(...draw().filter((child) => child !== null && child !== false));
  const successor = [...container.querySelectorAll("button")].find(
    (button) => button.textContent === focused,
  );
  successor?.focus({ preventScroll: true });
}

/**
 * @param {Blob} file
 * @returns {Promise<string>}
 */
export function base64(file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).split(",").at(-1) ?? "");
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(file);
  });
}
