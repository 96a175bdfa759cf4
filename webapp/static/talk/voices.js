/**
 * A room's recorded voices. Whole sets are fetched ahead, so a call sounds at once and makes no request.
 * @import { App } from "../app/routes.js"
 */

import { speaker } from "../core/sound.js";

/** The owner of the room's own set. */
export const DEFAULT = "default";
/** A call that would come later than this after its tiles is left out. */
const LONGEST_WAIT_SECONDS = 3;

/**
 * @param {App["call"]} call
 * @param {string} room
 */
export function createVoices(call, room) {
  /** @type {Map<string, Map<string, AudioBuffer>>} By owner, and then by line. */
  const sets = new Map();
  /** @type {Map<string, Promise<void>>} The latest request for each owner's set. */
  const requests = new Map();
  let callsEnd = 0;

  /** @param {string} owner A set that can't be had stays as it was. */
  function fetchSet(owner) {
    const request = call(`/api/rooms/${room}/voices/${owner}`)
      .then(({ mp3 }) => decodeSet(mp3))
      .then((set) => void (requests.get(owner) === request && sets.set(owner, set)))
      .catch(() => {});
    requests.set(owner, request);
    return request;
  }

  /** @type {(person: string | null | undefined, line: string) => AudioBuffer | undefined} */
  const noteOf = (person, line) => sets.get(person ?? DEFAULT)?.get(line) ?? sets.get(DEFAULT)?.get(line);

  return {
    /** @param {string} owner */
    load: (owner) => requests.get(owner) ?? fetchSet(owner),
    /** @param {string} [owner] Without one, every set that has been loaded. */
    reload(owner) {
      for (const each of requests.keys()) if (each === (owner ?? each)) fetchSet(each);
    },
    /** @type {(person: string | null | undefined, line: string) => boolean} Calls follow one another. */
    call(person, line) {
      const [audio, note] = [speaker(), noteOf(person, line)];
      if (!audio || !note || callsEnd > audio.currentTime + LONGEST_WAIT_SECONDS) return false;
      const start = Math.max(callsEnd, audio.currentTime);
      callsEnd = start + note.duration;
      sound(audio, note, start);
      return true;
    },
    /** @type {(person: string, line: string) => void} A phrase never holds up a call. */
    say(person, line) {
      const [audio, note] = [speaker(), noteOf(person, line)];
      if (audio && note) sound(audio, note, audio.currentTime);
    },
  };
}

/** @param {Record<string, string>} notes In base64, by line. */
async function decodeSet(notes) {
  /** @type {Map<string, AudioBuffer>} */
  const set = new Map();
  for (const [line, mp3] of Object.entries(notes)) {
    const bytes = Uint8Array.from(atob(mp3), (character) => character.charCodeAt(0));
    // Unlike the page's own context, an offline one needs no tap first.
    set.set(line, await new OfflineAudioContext(1, 1, 44_100).decodeAudioData(bytes.buffer));
  }
  return set;
}

/** @type {(audio: AudioContext, buffer: AudioBuffer, start: number) => void} */
function sound(audio, buffer, start) {
  const source = new AudioBufferSourceNode(audio, { buffer });
  source.connect(audio.destination);
  source.start(start);
}
