/**
 * Puts people's Telegram photos on their avatars, in the signed-in app only.
 * @import { App } from "../app/routes.js"
 */

import { avatarsInView, dressAvatars } from "../core/avatar.js";
import { h } from "../core/dom.js";

const FRESH_MS = 120_000;
/** A photo can wait for Telegram, and a browser has only six connections for everything else. */
const LANES = 2;

/** @type {Map<string, { asked: number, address: string | null }>} By the path of the request. */
const photos = new Map();
/** @type {Promise<unknown>[]} */
const lanes = Array.from({ length: LANES }, () => Promise.resolve());
/** @type {App["call"]} */
let call;
/** @type {string | undefined} */
let tableRoom;

/** @param {App["call"]} signedIn */
export function showPhotos(signedIn) {
  if (!call) {
    dressAvatars(dress);
    setInterval(() => document.hidden || avatarsInView().forEach(dress), FRESH_MS / 4);
  }
  call = signedIn;
}

/** @param {string | undefined} room That of avatars which name none: the open table's. */
export function setTableRoom(room) {
  tableRoom = room;
}

/** @param {HTMLElement} avatar */
function dress(avatar) {
  const { person, room = tableRoom } = avatar.dataset;
  if (!room) return;
  const path = `/api/rooms/${room}/photos/${person}`;
  const photo = photos.get(path) ?? { asked: -Infinity, address: null };
  if (performance.now() - photo.asked > FRESH_MS) {
    photo.asked = performance.now();
    photos.set(path, photo);
    // Until a later request succeeds, the avatar stays as it is.
    inTurn(async () => {
      const { jpeg } = await call(path);
      photo.address = jpeg && `data:image/jpeg;base64,${jpeg}`;
      avatarsInView().forEach(dress);
    }).catch(() => {});
  }
  const shown = avatar.querySelector("img");
  if ((shown?.src ?? null) === photo.address) return;
  shown?.remove();
  if (!photo.address) return;
  const image = h("img", { src: photo.address, alt: "", draggable: "false" });
  image.addEventListener("error", () => image.toggleAttribute("hidden", true));
  avatar.firstElementChild?.after(image);
}

/** @param {() => Promise<void>} request */
function inTurn(request) {
  const done = /** @type {Promise<unknown>} */ (lanes.shift()).then(request, request);
  lanes.push(done);
  return done;
}
