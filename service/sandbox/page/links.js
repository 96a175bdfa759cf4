/** Follows links. Those to t.me are resolved here, as Telegram would resolve them. */
import { say, setDraft } from "./composer.js";
import { el } from "./dom.js";
import { openApp } from "./mini-app.js";
import { complain, toast } from "./notices.js";
import { ownUrl, privateThread, world } from "./session.js";
import { pickThread, show } from "./threads.js";

/** @param {string} address */
export function link(address) {
  const href = /^https?:/i.test(address) ? (ownUrl(address)?.href ?? address) : "#";
  const anchor = el("a", { href, target: "_blank", rel: "noreferrer" });
  anchor.onclick = (event) => {
    event.preventDefault();
    follow(address).catch(complain);
  };
  return anchor;
}

/** @param {string} address */
export async function follow(address) {
  const url = ownUrl(address) ?? new URL(address);
  if (url.hostname === "t.me") await followTelegram(url);
  else if (/^https?:$/.test(url.protocol)) window.open(url, "_blank", "noreferrer");
  else toast("This link works only in Telegram");
}

/** @param {URL} url */
async function followTelegram(url) {
  const path = url.pathname.replace(/^\/|\/$/g, "").toLowerCase();
  // As on iOS, a + stays a +.
  const query = new URLSearchParams(url.search.replaceAll("+", "%2B"));
  if (path === "share/url") {
    if (await pickThread()) setDraft([query.get("url"), query.get("text")].filter(Boolean).join("\n"));
  } else if (path !== world.username) {
    toast("This link works only in Telegram");
  } else if (query.has("startapp")) {
    await openApp(url.href);
  } else if (query.has("startgroup")) {
    const groups = world.threads.filter((thread) => !thread.private);
    if (await pickThread(groups)) await say(`/start@${world.username} ${query.get("startgroup")}`);
  } else {
    show(privateThread());
    if (query.has("start")) await say(`/start ${query.get("start")}`);
  }
}
