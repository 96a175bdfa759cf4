/**
 * The viewer inside the Mini App.
 * @import { Prepare } from "../viewer/share.js"
 * @import { App, Page } from "./routes.js"
 */

/** @type {(app: App) => Prepare} */
export const prepareMessage = (app) => async (moment) => (await app.call("/api/share", moment)).prepared;

/** @type {Page} */
export async function page(root, app, link, leaving) {
  const { showViewer } = await import("../viewer/viewer.js");
  await showViewer(root, { link }, leaving, {
    back: app.back,
    prepare: prepareMessage(app),
    openHand: (next) => app.replace("replay", next),
    setLanguage: app.setLanguage,
  });
}
