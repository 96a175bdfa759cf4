/**
 * The answer, drawn.
 * @import { Check, Conclusion, Findings, Parts, Source } from "./types.js"
 */

import { h, icon } from "../core/dom.js";
import { refusalText, t } from "../core/texts.js";
import { conclude } from "./conclusion.js";

const GAMES = ["chinchiro", "zhuoji"];
const MOST_SHOWN = 1200;
const ICONS = { passed: "check", failed: "close", skipped: null, unable: "help" };
/** @type {Record<string, Check["status"]>} */
const TONES = { valid: "passed", invalid: "failed" };

/**
 * @param {Findings} findings
 * @param {Source} source
 */
export function report(findings, { file, link }) {
  const { parts, device, server, listed } = findings;
  const conclusion = conclude(findings);
  if (conclusion.outcome === "unanswered") return [notice(t("verify.page.offline"))];
  if (conclusion.outcome === "unreadable")
    return [notice(refusalText({ reason: String(server.unreadable) }))];
  const unknown =
    listed === null || device.some(({ name, status }) => name === "signature" && status !== "passed");
  /** @type {Check} */
  const signer = { name: "signer", status: listed === false ? "failed" : unknown ? "unable" : "passed" };
  const agrees = (/** @type {Check} */ check) =>
    device.some(({ name, status }) => name === check.name && status === check.status);
  const serverChecks = server.checks ?? [];
  const repeated = serverChecks.filter((check) => agrees(check) && check.status !== "skipped").length;
  const sound = conclusion.outcome !== "invalid";
  return [
    verdict(conclusion, parts),
    conclusion.failure && failure(conclusion.failure),
    parts && sound && notes(parts),
    link && actions(link, file),
    group("device", [...device, signer]),
    group(
      "server",
      serverChecks.filter((check) => !agrees(check)),
      repeated,
    ),
    parts && fingerprints(parts),
  ];
}

/** Why nothing could be checked, which is no accusation. @param {string} text */
export const notice = (text) =>
  h(
    "section",
    { class: "card verdict unable", "data-outcome": "unchecked" },
    mark("unable"),
    h("h2", { tabindex: -1 }, t("verify.page.unchecked")),
    h("p", {}, text),
  );

/** @param {Check["status"]} status */
function mark(status) {
  const name = ICONS[status];
  return h("span", { class: `mark ${status}` }, name && icon(name));
}

/**
 * @param {Conclusion} conclusion
 * @param {Parts | null} parts
 */
function verdict({ outcome, failure, contradicted }, parts) {
  const tone = TONES[outcome] ?? "unable";
  const words = {
    valid: () => [t("verify.valid"), t("verify.ours")],
    invalid: () => [t("verify.invalid"), t(`verify.failed.${failure?.name}`)],
    foreign: () => [t("verify.page.foreign"), t("verify.not_ours")],
    partial: () => [t("verify.page.partial"), t("verify.page.partial_why")],
  };
  const [title, line] = words[/** @type {keyof typeof words} */ (outcome)]();
  const { game, number } = parts?.events[0] ?? {};
  const titled = GAMES.includes(game) && Number.isInteger(number);
  return h(
    "section",
    { class: `card verdict ${tone}`, "data-outcome": outcome },
    mark(tone),
    h("h2", { tabindex: -1 }, title),
    h("p", {}, line),
    contradicted && h("p", { class: "warning" }, t("verify.page.contradicted")),
    titled && h("p", { class: "hint" }, `${t(`game.${game}`)} · ${t(`card.number.${game}`, { number })}`),
  );
}

/** @param {Check} check */
function failure({ event, expected, found = "" }) {
  if (!event && !expected) return null;
  return h(
    "section",
    { class: "card failure" },
    event ? h("h3", {}, t("verify.event", { event })) : null,
    expected ? [value("expected", expected, found), value("found", found, expected)].flat() : null,
  );
}

/**
 * A labelled value, in which the part that differs from `other` stands out.
 * @param {"expected" | "found"} label
 * @param {string} text
 * @param {string} other
 */
function value(label, text, other) {
  const [own, others] = [text, other].map((each) => each.slice(0, MOST_SHOWN).split(/([\s",:[\]{}])/));
  const most = Math.min(own.length, others.length);
  let [start, end] = [0, 0];
  while (start < most && own[start] === others[start]) start++;
  while (end < most - start && own.at(-1 - end) === others.at(-1 - end)) end++;
  const [before, middle, after] = [[0, start], [start, own.length - end], [own.length - end]].map((range) =>
    own.slice(...range).join(""),
  );
  return [
    h("p", { class: "hint" }, t(`verify.page.${label}`)),
    h("p", { class: `code ${label}` }, before, middle && h("mark", {}, middle), after),
  ];
}

/**
 * What is saved is the bytes that were checked, as a second download could differ.
 * @param {string} link
 * @param {Uint8Array<ArrayBuffer>} file
 */
function actions(link, file) {
  const copy = { href: URL.createObjectURL(new Blob([file])), download: "oyako-record.jsonl" };
  return h(
    "div",
    { class: "actions" },
    h("a", { class: "button", href: `/r/${link}` }, icon("replay"), t("verify.page.watch")),
    h("a", { class: "button", ...copy }, icon("download"), t("verify.page.save")),
  );
}

/** @param {Parts} parts */
function notes({ events }) {
  const count = new Set(events.filter(({ type }) => type === "entropy").map(({ seat }) => seat)).size;
  return h(
    "section",
    { class: "card notes" },
    h("p", {}, count ? t("verify.entropy", { count }) : t("verify.no_entropy")),
    events.some(({ type }) => type === "cancel") && h("p", {}, t("verify.cancelled")),
  );
}

/**
 * @param {"device" | "server"} place
 * @param {Check[]} checks
 * @param {number} [repeated] How many more checks it made that only confirm the device's.
 */
function group(place, checks, repeated = 0) {
  const remark = checks.length ? `verify.page.${place}_why` : "verify.page.no_answer";
  return h(
    "section",
    { class: "card checks", "data-place": place },
    h("h3", {}, t(`verify.page.${place}`)),
    h("p", { class: "hint" }, t(remark)),
    h(
      "ul",
      {},
      checks.map((check) => row(check, place)),
    ),
    repeated > 1 && h("p", { class: "hint repeated" }, t("verify.page.repeated", { count: repeated })),
  );
}

/**
 * @param {Check} check
 * @param {"device" | "server"} place
 */
function row({ name, status }, place) {
  const why =
    status === "skipped" && place === "device" ? `verify.skipped.${name}` : `verify.status.${status}`;
  return h(
    "li",
    { class: "row", "data-check": name, "data-status": status },
    mark(status),
    h(
      "div",
      { class: "grow" },
      h("p", {}, t(`verify.${status === "failed" ? "failed" : "check"}.${name}`)),
      h("p", { class: status === "passed" || status === "failed" ? "unseen" : "hint" }, t(why)),
    ),
  );
}

/** @param {Parts} parts */
function fingerprints({ events, seal }) {
  const values = { commitment: events[0].commitment, head: seal.head, key: seal.key };
  return h(
    "details",
    { class: "card" },
    h("summary", {}, t("verify.page.values")),
    Object.entries(values).flatMap(([name, text]) => [
      h("p", { class: "hint" }, t(`verify.page.${name}`)),
      h("p", { class: "code" }, typeof text === "string" ? text.slice(0, MOST_SHOWN) : "—"),
    ]),
  );
}
