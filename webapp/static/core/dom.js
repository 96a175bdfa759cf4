/** Building elements. Strings always become text, so a player's name can never be markup. */

/** @typedef {Node | string | number | null | undefined | false} Child */
/** @typedef {Record<string, string | number | boolean | null | undefined | ((event: any) => unknown)>} Attributes */

/**
 * `h("button", { class: "button", onclick: roll, disabled: busy, "--turn": 3 }, "Roll")`. Functions become
 * listeners and `--names` CSS properties; false and null leave an attribute or a child out.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} [attributes]
 * @param {...(Child | Child[])} children
 */
export function h(tag, attributes = {}, ...children) {
  return build(document.createElement(tag), attributes, children);
}

/**
 * Like `h`, for SVG.
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} [attributes]
 * @param {...(Child | Child[])} children
 */
export function svg(tag, attributes = {}, ...children) {
  return build(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * Replaces an element's children.
 * @param {Element} parent
 * @param {...(Child | Child[])} children
 */
export function fill(parent, ...children) {
  const present = children.flat().filter((child) => child || child === 0);
  parent.replaceChildren(...present.map((child) => (child instanceof Node ? child : String(child))));
}

/**
 * A symbol of `static/art/<sheet>.svg`, hidden from screen readers.
 * @param {string} sheet
 * @param {string} id
 * @param {string} [className]
 */
export function art(sheet, id, className) {
  // A piece that is missing now is asked for again with the next one.
  loadArt(sheet).catch(() => {});
  return svg("svg", { class: className, "aria-hidden": "true" }, svg("use", { href: `#${sheet}-${id}` }));
}

/** @type {Map<string, Promise<void>>} */
const loadedArt = new Map();

/**
 * Copies a sheet into the page, once. A `<use>` of an outside file would ask the server again, and blink, each
 * time one is made.
 * @param {string} sheet
 */
export function loadArt(sheet) {
  const loading =
    loadedArt.get(sheet) ??
    copySheet(sheet).catch((error) => {
      loadedArt.delete(sheet);
      throw error;
    });
  loadedArt.set(sheet, loading);
  return loading;
}

/** @param {string} sheet It goes into the head, because pages replace the whole body. */
async function copySheet(sheet) {
  const text = await oyako.load(`art/${sheet}.svg`);
  const symbols = new DOMParser().parseFromString(text, "image/svg+xml").documentElement;
  for (const symbol of symbols.querySelectorAll("symbol")) symbol.id = `${sheet}-${symbol.id}`;
  document.head.append(symbols);
}

/** @param {string} name A symbol of `static/art/icons.svg`. */
export const icon = (name) => art("icons", name, "icon");

/** @type {(name: string, label: string, onclick: (event: any) => unknown) => HTMLButtonElement} */
export const iconButton = (name, label, onclick) =>
  h("button", { class: "icon-button", "aria-label": label, title: label, onclick }, icon(name));

/**
 * `export const ready = loadStyles("/static/<game>/board.css")`. A stylesheet that is named like that, in one
 * string, comes in its module's bundle.
 * @param {string} href
 */
export async function loadStyles(href) {
  const text = await oyako.load(href.replace("/static/", ""));
  // A second copy would come later in the cascade, and win.
  if (appliedStyles.has(href)) return;
  appliedStyles.add(href);
  // The content security policy allows no <style>, so the rules join the page's own sheet, as one block.
  const sheet = document.styleSheets[0];
  sheet.insertRule(`@media all { ${text} }`, sheet.cssRules.length);
}

/** @type {Set<string>} */
const appliedStyles = new Set();

export const reducedMotion = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

/**
 * @template {HTMLElement | SVGElement} Built
 * @param {Built} element
 * @param {Attributes} attributes
 * @param {(Child | Child[])[]} children
 */
function build(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value === null || value === undefined) continue;
    if (typeof value === "function") element.addEventListener(name.slice(2), value);
    else if (name.startsWith("--")) element.style.setProperty(name, String(value));
    else if (name.startsWith("aria-")) element.setAttribute(name, String(value));
    else if (value !== false) element.setAttribute(name, value === true ? "" : String(value));
  }
  fill(element, ...children);
  return element;
}
