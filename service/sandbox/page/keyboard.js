/** The buttons under a message. */
/** @import { Button, Message } from "./types.d.ts" */
import { setDraft } from "./composer.js";
import { el, icon } from "./dom.js";
import { follow } from "./links.js";
import { openApp } from "./mini-app.js";
import { complain, showAlert, toast } from "./notices.js";
import { act, world } from "./session.js";
import { pickThread } from "./threads.js";

/** @param {Message} message */
export function keyboardRows(message) {
  return message.keyboard.map((row) => el("div", {}, ...row.map((button) => key(message, button))));
}

/**
 * @param {Message} message
 * @param {Button} button
 */
function key(message, button) {
  const disabled = button.disabled !== undefined;
  const leadsAway = !disabled && button.callback_data === undefined;
  const element = el(
    "button",
    { className: button.style ?? "", disabled },
    button.text,
    leadsAway && icon("out"),
  );
  element.onclick = async () => {
    element.ariaBusy = "true";
    await press(message, button).catch(complain);
    element.ariaBusy = null;
  };
  return element;
}

/**
 * @param {Message} message
 * @param {Button} button
 */
async function press(message, button) {
  if (button.callback_data !== undefined) {
    const answer = await act("tap", { message: message.id, data: button.callback_data });
    if (answer.text) (answer.alert ? showAlert : toast)(answer.text);
    if (answer.url) await follow(answer.url);
  } else if (button.url) {
    await follow(button.url);
  } else if (button.web_app) {
    await openApp(button.web_app.url);
  } else if (button.copy_text) {
    await navigator.clipboard.writeText(button.copy_text.text);
    toast("Copied");
  } else if (button.switch_inline_query_current_chat !== undefined) {
    setDraft(`@${world.username} ${button.switch_inline_query_current_chat}`);
  } else if (await pickThread()) {
    const query = button.switch_inline_query ?? button.switch_inline_query_chosen_chat?.query ?? "";
    setDraft(`@${world.username} ${query}`);
  }
}
