/** The dialog that sends a voice note, from the microphone or from a file. */
import { base64, byId } from "./dom.js";
import { complain, toast } from "./notices.js";
import { act } from "./session.js";

const dialog = byId("voice", HTMLDialogElement);
const button = byId("voice-record", HTMLElement);
const input = byId("voice-file", HTMLInputElement);

/** @type {MediaRecorder | null} */
let recorder = null;

/** @param {Blob} sound */
async function send(sound) {
  dialog.close();
  await act("speak", { sound: await base64(sound) }).catch(complain);
}

function release() {
  for (const track of recorder?.stream.getTracks() ?? []) track.stop();
  recorder = null;
  button.textContent = "Record";
}

async function record() {
  const stream = await navigator.mediaDevices?.getUserMedia({ audio: true }).catch(() => null);
  if (!stream) {
    dialog.close();
    return toast("The browser gives no microphone. Choose a sound file instead");
  }
  release();
  recorder = new MediaRecorder(stream);
  // Cancelling ends the recording too, with the dialog closed.
  recorder.ondataavailable = ({ data }) => dialog.open && send(data);
  recorder.start();
  button.textContent = "Stop and send";
  if (!dialog.open) release();
}

input.onchange = () => {
  const file = input.files?.[0];
  input.value = "";
  if (file) send(file);
};

button.onclick = () => (recorder ? release() : record());
dialog.onclose = release;
byId("voice-open", HTMLElement).onclick = () => {
  release();
  dialog.showModal();
};
