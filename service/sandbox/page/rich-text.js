/** Draws a message's text from its entities. The bot's HTML never reaches the page. */
/** @import { Entity } from "./types.d.ts" */
import { say } from "./composer.js";
import { el } from "./dom.js";
import { link } from "./links.js";

/** @type {Record<string, (words: string, entity: Entity) => HTMLElement>} */
const SPANS = {
  bold: () => el("b"),
  italic: () => el("i"),
  underline: () => el("u"),
  strikethrough: () => el("s"),
  code: () => el("code"),
  pre: () => el("pre"),
  blockquote: () => el("blockquote"),
  expandable_blockquote: () => el("blockquote", { className: "expandable", ...toggle() }),
  spoiler: () => el("span", { className: "spoiler", ...toggle() }),
  mention: () => el("span", { className: "mention" }),
  url: (words) => link(words),
  text_link: (_, entity) => link(entity.url ?? ""),
  bot_command: (words) => el("button", { className: "command", onclick: () => say(words) }),
};

/**
 * @param {string} text
 * @param {Entity[]} entities Sorted by offset, outer before inner.
 */
export function richText(text, entities) {
  const waiting = [...entities];
  let position = 0;

  /**
   * @param {HTMLElement} parent
   * @param {number} end
   */
  function fill(parent, end) {
    while (waiting.length && waiting[0].offset < end) {
      const [entity] = waiting.splice(0, 1);
      const start = Math.max(entity.offset, position);
      const stop = Math.max(start, Math.min(entity.offset + entity.length, end));
      parent.append(text.slice(position, start));
      position = start;
      const span = SPANS[entity.type]?.(text.slice(start, stop), entity) ?? el("span");
      parent.append(fill(span, stop));
      // A block ends its own line.
      if (span.matches("pre, blockquote") && text[position] === "\n") position += 1;
    }
    parent.append(text.slice(position, end));
    position = Math.max(position, end);
    return parent;
  }

  return fill(el("span", { className: "text" }), text.length);
}

function toggle() {
  /** @param {Event} event */
  const flip = ({ currentTarget }) => {
    if (currentTarget instanceof Element) currentTarget.classList.toggle("open");
  };
  /** @param {KeyboardEvent} event */
  const onkeydown = (event) => {
    if (event.key === "Enter") flip(event);
  };
  return { tabIndex: 0, onclick: flip, onkeydown };
}
