/** Link previews from Open Graph tags, for the service's own pages only. */
/** @import { Message } from "./types.d.ts" */
import { el } from "./dom.js";
import { link } from "./links.js";
import { ownUrl } from "./session.js";

/** @type {Map<string, Promise<Record<string, string>>>} */
const pages = new Map();

/** @param {Message} message */
export function preview({ text, entities, preview: options, file }) {
  const first = entities.find(({ type }) => type === "url" || type === "text_link");
  const address =
    options.url ?? first?.url ?? (first && text.slice(first.offset, first.offset + first.length));
  const url = address && !options.is_disabled && !file ? ownUrl(address) : null;
  if (url?.origin !== location.origin) return null;

  const card = Object.assign(link(url.href), { className: "preview", hidden: true });
  const tags = pages.get(url.href) ?? readTags(url).catch(() => /** @type {Record<string, string>} */ ({}));
  pages.set(url.href, tags);
  tags.then(({ site_name, title, description, image }) => {
    if (!title) return;
    const picture = image && ownUrl(image);
    card.append(el("b", { className: "name" }, site_name), el("b", {}, title), el("span", {}, description));
    if (picture) card.append(el("img", { src: picture.href, alt: "" }));
    card.hidden = false;
  });
  return card;
}

/** @param {URL} url */
async function readTags(url) {
  const response = await fetch(url, { mode: "same-origin" });
  const page = new DOMParser().parseFromString(response.ok ? await response.text() : "", "text/html");
  /** @type {Record<string, string>} */
  const tags = {};
  for (const tag of page.querySelectorAll('meta[property^="og:"]')) {
    tags[String(tag.getAttribute("property")).slice("og:".length)] = tag.getAttribute("content") ?? "";
  }
  return tags;
}
