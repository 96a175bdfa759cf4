/**
 * A file's lines. The server puts into words why a file can't be read; the device only needs to know whether.
 * @import { Line, Parts } from "./findings.js"
 */

export const MAX_RECORD_BYTES = 1_000_000;
const FORMATS = [1, 2];

/**
 * @param {Uint8Array} file
 * @returns {Parts | null}
 */
export function read(file) {
  try {
    const texts = decode(file)
      .split(/[\r\n]/)
      .map(trimmed)
      .filter(Boolean);
    /** @type {Line[]} */
    const lines = texts.map((text) => JSON.parse(text));
    const kinds = lines.map((line) => line.type);
    const seal = kinds.indexOf("seal");
    if (kinds[0] !== "opened" || !FORMATS.includes(lines[0].format) || seal < 0) return null;
    const proof = kinds.at(-1) === "logged" ? lines.pop() : undefined;
    return {
      texts: texts.slice(0, seal).map((text) => new TextEncoder().encode(text)),
      events: lines.slice(0, seal),
      seal: lines[seal],
      names: lines.slice(seal + 1),
      proof,
    };
  } catch {
    return null;
  }
}

/** A record begins with ASCII, so its first bytes tell its encoding. @param {Uint8Array} file */
function decode(file) {
  const [first, second, third, fourth] = file;
  const bigEndian = first === 0xfe || first === 0;
  const littleEndian = first === 0xff || second === 0;
  if (bigEndian ? second === 0 : littleEndian && third === 0 && fourth === 0) return utf32(file, !bigEndian);
  const encoding = bigEndian ? "utf-16be" : littleEndian ? "utf-16le" : "utf-8";
  return new TextDecoder(encoding, { fatal: true }).decode(file);
}

/**
 * @param {Uint8Array} file
 * @param {boolean} littleEndian
 */
function utf32(file, littleEndian) {
  const words = new DataView(file.buffer, file.byteOffset, file.length);
  const character = (/** @type {unknown} */ _, /** @type {number} */ index) =>
    String.fromCodePoint(words.getUint32(4 * index, littleEndian));
  return Array.from({ length: file.length / 4 }, character)
    .join("")
    .replace(/^\ufeff/, "");
}

/** Only ASCII space counts, unlike in `trim`. @param {string} line */
function trimmed(line) {
  let [start, end] = [0, line.length];
  while (start < end && " \t\v\f".includes(line[start])) start++;
  while (start < end && " \t\v\f".includes(line[end - 1])) end--;
  return line.slice(start, end);
}

/** The reasons for which an honest house cancels a hand at any point, perhaps having lost some of it. */
const RECOVERIES = ["rollback", "restored", "moved"];

/** @type {(events: Line[]) => string | undefined} */
export const cancelledFor = (events) => events.find(({ type }) => type === "cancel")?.reason;

/** @param {Line[]} events */
export const wasRecovered = (events) => RECOVERIES.includes(cancelledFor(events) ?? "");
