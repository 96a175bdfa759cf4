/** The notation of docs/records.md: hex, frames and the two hashes. */

/** @typedef {Uint8Array<ArrayBuffer>} Bytes */

/** @param {Uint8Array} bytes */
export const hex = (bytes) => Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");

/**
 * Throws unless `text` is exactly `length` bytes in lower-case hex.
 * @param {unknown} text
 * @param {number} length
 */
export function unhex(text, length) {
  if (typeof text !== "string" || text.length !== 2 * length || /[^0-9a-f]/.test(text))
    throw new SyntaxError("not hex");
  return Uint8Array.from({ length }, (_, index) => Number.parseInt(text.slice(2 * index, 2 * index + 2), 16));
}

/** @param {Uint8Array[]} pieces */
export function joined(pieces) {
  const whole = new Uint8Array(pieces.reduce((sum, piece) => sum + piece.length, 0));
  let offset = 0;
  for (const piece of pieces) {
    whole.set(piece, offset);
    offset += piece.length;
  }
  return whole;
}

/** @param {...(Uint8Array | string | number)} values */
export function frame(...values) {
  return joined(
    values.flatMap((value) => {
      const bytes = value instanceof Uint8Array ? value : new TextEncoder().encode(String(value));
      const length = new Uint8Array(4);
      new DataView(length.buffer).setUint32(0, bytes.length);
      return [length, bytes];
    }),
  );
}

/** @param {Bytes} message */
export const sha256 = async (message) => new Uint8Array(await crypto.subtle.digest("SHA-256", message));

/** @param {Uint8Array[]} lines A record's first events. */
export async function headOf(lines) {
  let head = new Uint8Array(32);
  for (const line of lines) head = await sha256(joined([head, line]));
  return head;
}

/** @type {(key: Bytes, signature: Bytes, message: Bytes) => Promise<boolean | null>} Null without Ed25519. */
export async function hasSigned(key, signature, message) {
  try {
    const publicKey = await crypto.subtle.importKey("raw", key, "Ed25519", false, ["verify"]);
    return await crypto.subtle.verify("Ed25519", publicKey, signature, message);
  } catch (error) {
    return error instanceof DOMException && error.name === "DataError" ? false : null;
  }
}

/**
 * @param {Bytes} key
 * @param {Bytes} message
 */
export async function hmac(key, message) {
  const imported = await crypto.subtle.importKey("raw", key, { name: "HMAC", hash: "SHA-256" }, false, [
    "sign",
  ]);
  return new Uint8Array(await crypto.subtle.sign("HMAC", imported, message));
}
