/** The dialog that sets or removes the current person's profile photo. */
import { base64, byId } from "./dom.js";
import { complain, toast } from "./notices.js";
import { act } from "./session.js";

const PIXELS = 160;

const dialog = byId("photo", HTMLDialogElement);
const input = byId("photo-file", HTMLInputElement);

/** @param {ImageBitmap} picture Its middle becomes a square JPEG, as Telegram makes of any picture. */
function squared(picture) {
  const side = Math.min(picture.width, picture.height);
  const [left, top] = [(picture.width - side) / 2, (picture.height - side) / 2];
  const canvas = new OffscreenCanvas(PIXELS, PIXELS);
  canvas.getContext("2d")?.drawImage(picture, left, top, side, side, 0, 0, PIXELS, PIXELS);
  return canvas.convertToBlob({ type: "image/jpeg" });
}

input.onchange = async () => {
  const file = input.files?.[0];
  input.value = "";
  if (!file) return;
  dialog.close();
  const picture = await createImageBitmap(file).catch(() => null);
  if (picture) act("photo", { jpeg: await base64(await squared(picture)) }).catch(complain);
  else toast("This file is no picture");
};

byId("photo-open", HTMLElement).onclick = () => dialog.showModal();
byId("photo-remove", HTMLElement).onclick = () => void act("photo", { jpeg: null }).catch(complain);
