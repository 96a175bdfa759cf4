/**
 * Where a record goes wrong, with the two values one above the other.
 * @import { Check } from "./findings.js"
 * @import { Difference } from "./types.js"
 */

import { h } from "../core/dom.js";
import { signed, t } from "../core/texts.js";

export const MOST_SHOWN = 1200;

/** @param {Check} check */
export function fault({ event, expected, found = "" }) {
  if (!event && !expected) return null;
  return h(
    "section",
    { class: "card failure" },
    event ? h("h3", {}, t("verify.event", { event })) : null,
    expected ? value("expected", t("verify.expected"), expected, found) : null,
    expected ? value("found", t("verify.found"), found, expected) : null,
  );
}

/**
 * @param {Difference} difference
 * @param {unknown} net The file's own result.
 */
export function difference({ event, held, found, fields = [], seal_only, held_net }, net) {
  const where = seal_only ? "seal" : fields.length ? "in_fields" : "at";
  const values = { other: t("verify.differs.this_server"), event, fields: fields.join(", ") };
  const results = (/** @type {number[]} */ chips) => chips.slice(0, 40).map(signed).join(" / ");
  const lines = [
    held ? value("expected", t("verify.differs.held"), held, found) : null,
    value("found", t("verify.differs.found"), found, held ?? found),
    held_net && Array.isArray(net) && net.length > 0 && net.every(Number.isInteger)
      ? h("p", { class: "net" }, t("verify.differs.net", { held: results(held_net), found: results(net) }))
      : null,
  ];
  return h(
    "section",
    { class: "card difference" },
    h("h3", {}, t(`verify.differs.${where}`, values)),
    seal_only ? null : lines.flat(),
  );
}

/**
 * A labelled value, in which the part that differs from `other` stands out.
 * @param {"expected" | "found"} side
 * @param {string} label
 * @param {string} text
 * @param {string} other
 */
function value(side, label, text, other) {
  const [own, others] = [text, other].map((each) => visible(each).split(/([\s",:[\]{}])/));
  const most = Math.min(own.length, others.length);
  let [start, end] = [0, 0];
  while (start < most && own[start] === others[start]) start++;
  while (end < most - start && own.at(-1 - end) === others.at(-1 - end)) end++;
  const [before, middle, after] = [[0, start], [start, own.length - end], [own.length - end]].map((range) =>
    own.slice(...range).join(""),
  );
  return [
    h("p", { class: "hint" }, label),
    h("p", { class: `code ${side}` }, before, middle && h("mark", {}, middle), after),
  ];
}

/** Spells out what can't be seen, or would reorder the line. @param {string} text */
const visible = (text) =>
  text
    .slice(0, MOST_SHOWN)
    .replace(/[\p{Cc}\p{Cf}]/gu, (hidden) => `\\u${hidden.codePointAt(0)?.toString(16).padStart(4, "0")}`);
