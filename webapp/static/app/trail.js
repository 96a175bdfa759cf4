/**
 * The pages that the person has come through, each with its place. The tab keeps them, so that a reload, or a
 * visit to /verify or /learn, loses nothing. The browser's history is left alone, as a frame shares it with
 * Telegram Web.
 * @import { Route } from "./routes.js"
 */

import { recall, remember } from "../core/preferences.js";
import { routeOf } from "./routes.js";

const MOST_PAGES = 20;

export const keptTrail = () => recall("trail", /** @type {Route[]} */ ([]), "sessionStorage");

/**
 * @param {string} launch
 * @returns {Route[]} The last is the page to show.
 */
export function startingTrail(launch) {
  const kept = keptTrail();
  const [asked, latest] = [routeOf(new URLSearchParams(location.search), launch), kept.at(-1)];
  const isSame = latest?.page === asked.page && latest.id === asked.id;
  return latest && (isSame || (!launch && !location.search)) ? kept : [asked];
}

/** @param {Route[]} trail */
export const keepTrail = (trail) => remember("trail", trail.slice(-MOST_PAGES), "sessionStorage");
