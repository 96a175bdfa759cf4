/** People's and groups' names, made fit to show. A record keeps the names that it was played under, as they were. */

/** In letters of the usual width. */
const MOST_LETTERS = 24;
const WIDE = /[MW\u2e80-\u{10ffff}]/u;
/** Names that agree this far look the same on a narrow plate. */
const TELLING_CHARACTERS = 12;
const DIRECTING = /[\p{Bidi_Control}\p{Cc}\p{Zl}\p{Zp}]/gu;
const UNSEEN = /[\p{Default_Ignorable_Code_Point}\p{White_Space}\p{Cf}\u2800]/gu;
const RIGHT_TO_LEFT = /[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\u{10800}-\u{10fff}\u{1e800}-\u{1efff}]/u;

/** @param {string} text Comes back unable to reorder the words and numbers around it. */
export const isolated = (text) => (RIGHT_TO_LEFT.test(text) ? `\u2068${text}\u2069` : text);

/** @param {string | null | undefined} name */
const seenPart = (name) =>
  (name ?? "")
    .replace(DIRECTING, "")
    .replace(UNSEEN, "")
    .replace(/^\p{M}+/u, "");

/**
 * Null for a name in which nothing can be seen.
 * @param {string | null | undefined} name
 * @param {number} most
 */
export function shownName(name, most = MOST_LETTERS) {
  if (!name || !seenPart(name)) return null;
  const plain = name
    .replace(DIRECTING, "")
    .replace(/(\p{M}{3})\p{M}+/gu, "$1")
    .replace(/^[\s\u2800\u3164\uffa0\u115f\u1160]+/u, "");
  let width = 0;
  const characters = [...plain.trim()];
  const fitting = characters.filter((character) => {
    width += WIDE.test(character) ? 1.6 : 1;
    return width <= most;
  });
  return isolated(fitting.join("") + (fitting.length < characters.length ? "…" : ""));
}

/** @param {string | null | undefined} name */
const likeness = (name) =>
  [...seenPart(name).normalize("NFKC").toLowerCase()].slice(0, TELLING_CHARACTERS).join("");

/**
 * Namesakes get ①, ② and so on, in front, where no ellipsis cuts it off.
 * @param {{ name: string | null }[]} people
 * @param {number} index
 */
export function nameAmong(people, index) {
  const name = shownName(people[index]?.name);
  if (name === null) return null;
  const like = likeness(people[index].name);
  const namesakes = [...people.keys()].filter((other) => likeness(people[other].name) === like);
  const place = namesakes.indexOf(index);
  if (namesakes.length === 1) return name;
  return `${place < 20 ? String.fromCodePoint(0x2460 + place) : `(${place + 1})`}\u00a0${name}`;
}
