/** The Mini App's frame, and the client's side of Telegram's postMessage bridge. */
import { setDraft } from "./composer.js";
import { byId, el } from "./dom.js";
import { follow } from "./links.js";
import { complain } from "./notices.js";
import { act, ownUrl, world } from "./session.js";
import { pickThread } from "./threads.js";

/**
 * @typedef {object} App
 * @property {HTMLIFrameElement} frame
 * @property {string} origin
 * @property {boolean} [hasBack]
 * @property {boolean} [isFullScreen]
 * @property {boolean} [confirmsClosing]
 */

/** Each of Telegram's theme parameters, and the page's own colour for it. */
const THEME = {
  bg_color: "panel",
  secondary_bg_color: "ground",
  section_bg_color: "panel",
  header_bg_color: "panel",
  bottom_bar_bg_color: "panel",
  section_separator_color: "line",
  text_color: "ink",
  hint_color: "faint",
  subtitle_text_color: "faint",
  section_header_text_color: "faint",
  link_color: "link",
  accent_text_color: "link",
  button_color: "accent",
  button_text_color: "on-accent",
  destructive_text_color: "danger",
};
const NO_INSETS = { top: 0, bottom: 0, left: 0, right: 0 };
/** In full screen, the heights of the phone's status bar and of the client's buttons below it. */
const [STATUS_BAR, BUTTONS] = [24, 46];

/** @type {Record<string, (app: App, data: Record<string, string>) => unknown>} */
const REQUESTS = {
  web_app_ready: (app) => app.frame.setAttribute("data-ready", ""),
  web_app_close: close,
  web_app_expand: sendViewport,
  web_app_request_viewport: sendViewport,
  web_app_request_theme: sendTheme,
  web_app_request_safe_area: sendSafeArea,
  web_app_request_content_safe_area: sendContentSafeArea,
  web_app_request_fullscreen: (app) =>
    app.isFullScreen
      ? send(app, "fullscreen_failed", { error: "ALREADY_FULLSCREEN" })
      : setFullScreen(app, true),
  web_app_exit_fullscreen: (app) => setFullScreen(app, false),
  web_app_setup_closing_behavior(app, { need_confirmation }) {
    app.confirmsClosing = Boolean(need_confirmation);
  },
  web_app_open_link: (_, { url }) => follow(url),
  web_app_open_tg_link: (_, { path_full }) => follow(`https://t.me${path_full}`),
  web_app_send_prepared_message: (app, { id }) => sharePrepared(app, id),
  web_app_setup_back_button(app, { is_visible }) {
    app.hasBack = Boolean(is_visible);
    drawApp();
  },
  async web_app_switch_inline_query(app, { query }) {
    if (!(await pickThread())) return;
    close(app);
    setDraft(`@${world.username} ${query}`);
  },
};

const screen = byId("screen", HTMLElement);
const back = byId("app-back", HTMLElement);

/** @type {Map<number, App>} Everyone has their own phone: an app keeps running while you are someone else. */
const apps = new Map();

/** @param {string} address */
export async function openApp(address) {
  const person = world.me.id;
  const platform = byId("platform", HTMLSelectElement).value;
  const url = ownUrl((await act("launch", { url: address, theme: theme(), platform })).url);
  if (!url) throw new Error("The sandbox opens only the service's own Mini App");
  const frame = el("iframe", { title: "Mini App", src: url.href, allow: "clipboard-write; autoplay" });
  apps.get(person)?.frame.remove();
  apps.set(person, { frame, origin: url.origin });
  screen.append(frame);
  drawApp();
}

export function drawApp() {
  const mine = apps.get(world.me.id);
  for (const app of apps.values()) app.frame.hidden = app !== mine;
  byId("phone", HTMLElement).hidden = !mine;
  byId("app-person", HTMLElement).textContent = `Mini App, as ${world.me.name}`;
  back.hidden = !mine?.hasBack;
  back.onclick = () => mine && send(mine, "back_button_pressed");
  byId("app-close", HTMLElement).onclick = () => mine && askToClose(mine);
  byId("phone", HTMLElement).classList.toggle("full-screen", Boolean(mine?.isFullScreen));
}

/** @param {App} app */
function askToClose(app) {
  if (!app.confirmsClosing) return close(app);
  const dialog = byId("app-closing", HTMLDialogElement);
  dialog.returnValue = "";
  dialog.onclose = () => dialog.returnValue === "close" && close(app);
  dialog.showModal();
}

/**
 * @param {App} app
 * @param {boolean} isOn
 */
function setFullScreen(app, isOn) {
  app.isFullScreen = isOn;
  drawApp();
  send(app, "fullscreen_changed", { is_fullscreen: isOn });
  sendSafeArea(app);
  sendContentSafeArea(app);
}

/** @param {App} app */
function close(app) {
  app.frame.remove();
  for (const [person, other] of apps) if (other === app) apps.delete(person);
  drawApp();
}

function theme() {
  const style = getComputedStyle(document.documentElement);
  const colours = Object.entries(THEME).map(([name, own]) => [
    name,
    style.getPropertyValue(`--${own}`).trim(),
  ]);
  return Object.fromEntries(colours);
}

/**
 * @param {App} app
 * @param {string} eventType
 * @param {object} [eventData]
 */
function send(app, eventType, eventData) {
  app.frame.contentWindow?.postMessage(JSON.stringify({ eventType, eventData }), app.origin);
}

/** @param {App} app */
function sendTheme(app) {
  send(app, "theme_changed", { theme_params: theme() });
}

/** @param {App} app */
function sendSafeArea(app) {
  send(app, "safe_area_changed", { ...NO_INSETS, top: app.isFullScreen ? STATUS_BAR : 0 });
}

/** @param {App} app */
function sendContentSafeArea(app) {
  send(app, "content_safe_area_changed", { ...NO_INSETS, top: app.isFullScreen ? BUTTONS : 0 });
}

/** @param {App} app */
function sendViewport(app) {
  const { clientWidth: width, clientHeight: height } = screen;
  if (height) send(app, "viewport_changed", { width, height, is_expanded: true, is_state_stable: true });
}

/**
 * @param {App} app
 * @param {string} prepared
 */
async function sharePrepared(app, prepared) {
  if (!(await pickThread())) return send(app, "prepared_message_failed", { error: "USER_DECLINED" });
  try {
    await act("share", { prepared });
    send(app, "prepared_message_sent");
  } catch (error) {
    send(app, "prepared_message_failed", { error: "MESSAGE_SEND_FAILED" });
    complain(error);
  }
}

addEventListener("message", async ({ source, origin, data }) => {
  const app = [...apps.values()].find(({ frame }) => frame.contentWindow === source);
  if (app?.origin !== origin || typeof data !== "string") return;
  try {
    const { eventType, eventData } = JSON.parse(data);
    await REQUESTS[eventType]?.(app, eventData ?? {});
  } catch (error) {
    complain(error);
  }
});

matchMedia("(prefers-color-scheme: dark)").onchange = () => apps.forEach(sendTheme);
new ResizeObserver(() => apps.forEach(sendViewport)).observe(screen);
