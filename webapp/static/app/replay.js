/**
 * The viewer inside the Mini App.
 * @import { Address, Prepare } from "../viewer/share.js"
 * @import { App, Page } from "./routes.js"
 */

/** @type {(app: App) => Prepare} */
export const prepareMessage = (app) => async (moment) => (await app.call("/api/share", moment)).prepared;

/** @type {Address | null} Carries the step or the seat over to the page that replaces this one. */
let carried = null;

/** @type {Page} */
export async function page(root, app, link, leaving) {
  const address = carried?.link === link ? carried : { link };
  carried = null;
  const { showViewer } = await import("../viewer/viewer.js");
  await showViewer(root, address, leaving, {
    back: app.back,
    prepare: prepareMessage(app),
    openHand(next, seat) {
      carried = { link: next, seat };
      app.replace("replay", next);
    },
    setLanguage(code, at) {
      carried = at;
      return app.setLanguage(code);
    },
  });
}
