/** Telegram's bridge. Everything here does nothing, or does it the browser's way, where the bridge is absent. */

import { recall, remember } from "./preferences.js";

const SCRIPT = "https://telegram.org/js/telegram-web-app.js";

/** @type {import("@twa-dev/types").WebApp | undefined} */
let bridge;
/** @type {(() => void) | null} */
let goBack = null;

/** @returns {string} Empty outside Telegram. */
const platform = () => recall("tgWebAppPlatform", "", "sessionStorage");

/** @param {string} version */
const since = (version) => (bridge?.isVersionAtLeast(version) ? bridge : undefined);

/**
 * Takes on Telegram's theme and starts loading its script, without waiting for it.
 * @returns {string} The signed launch data, which is a credential; empty after a reload and outside Telegram.
 */
export function startTelegram() {
  const fragment = new URLSearchParams(location.hash.slice(1));
  const launch = fragment.get("tgWebAppData") ?? "";
  // A frame's name outlasts a reload, and tells its session from another frame's: see `recall`.
  if (launch && parent !== window) window.name = new URLSearchParams(launch).get("hash")?.slice(0, 16) ?? "";
  for (const name of ["tgWebAppPlatform", "tgWebAppThemeParams"]) {
    if (fragment.has(name)) remember(name, fragment.get(name), "sessionStorage");
  }
  try {
    applyTheme(JSON.parse(recall("tgWebAppThemeParams", "{}", "sessionStorage")));
  } catch {
    // The stylesheet's own colours stand.
  }
  const forgetFragment = () => history.replaceState(history.state, "", location.pathname + location.search);
  if (["", "sandbox"].includes(platform())) {
    forgetFragment();
  } else {
    // The script reads the fragment as it loads.
    const script = Object.assign(document.createElement("script"), { src: SCRIPT, onload: connect });
    for (const outcome of ["load", "error"]) script.addEventListener(outcome, forgetFragment);
    document.head.append(script);
  }
  return launch;
}

function connect() {
  bridge = /** @type {any} */ (window).Telegram?.WebApp;
  bridge?.ready();
  bridge?.expand();
  bridge?.onEvent("themeChanged", () => applyTheme({ ...bridge?.themeParams }));
  since("6.1")?.setHeaderColor("secondary_bg_color");
  since("6.1")?.BackButton.onClick(() => goBack?.());
  since("7.7")?.disableVerticalSwipes();
  setBackButton(goBack);
}

/** @param {Record<string, string | undefined>} theme */
function applyTheme(theme) {
  const root = document.documentElement;
  for (const [name, colour = ""] of Object.entries(theme)) {
    if (/^#[0-9a-f]{6}$/i.test(colour))
      root.style.setProperty(`--tg-theme-${name.replaceAll("_", "-")}`, colour);
  }
  const green = theme.bg_color?.slice(3, 5);
  if (green) root.dataset.theme = Number.parseInt(green, 16) < 128 ? "dark" : "light";
}

/** @param {"select" | "light" | "medium" | "heavy" | "success" | "warning" | "error"} kind */
export function haptic(kind) {
  const feedback = since("6.1")?.HapticFeedback;
  if (kind === "select") feedback?.selectionChanged();
  else if (kind === "success" || kind === "warning" || kind === "error") feedback?.notificationOccurred(kind);
  else feedback?.impactOccurred(kind);
}

/** @param {(() => void) | null} action Null hides Telegram's back button. */
export function setBackButton(action) {
  goBack = action;
  since("6.1")?.BackButton[action ? "show" : "hide"]();
}

/** @param {string} url */
export function openLink(url) {
  const path_full = url.match(/^https:\/\/t\.me(\/.*)/)?.[1];
  if (path_full && bridge) bridge.openTelegramLink(url);
  else if (path_full && platform() === "sandbox" && parent !== window) {
    // The sandbox's chat page resolves these itself, as Telegram would.
    parent.postMessage(
      JSON.stringify({ eventType: "web_app_open_tg_link", eventData: { path_full } }),
      location.origin,
    );
  } else if (bridge) bridge.openLink(url);
  else open(url, "_blank", "noopener");
}

/**
 * Lets the person pick a chat to send a link to.
 * @param {string} url
 * @param {string} text
 * @param {() => Promise<string | null>} [prepare] Gives a prepared message's id, for clients that can send one.
 */
export async function shareInTelegram(url, text, prepare) {
  const prepared = since("8.0") && (await prepare?.().catch(() => null));
  if (prepared) bridge?.shareMessage(prepared);
  else openLink(`https://t.me/share/url?url=${encodeURIComponent(url)}&text=${encodeURIComponent(text)}`);
}

/**
 * @param {string} url
 * @param {string} name
 */
export function download(url, name) {
  if (since("8.0") && url.startsWith("https:")) bridge?.downloadFile({ url, file_name: name });
  else if (bridge) bridge.openLink(url);
  else Object.assign(document.createElement("a"), { href: url, download: name }).click();
}
