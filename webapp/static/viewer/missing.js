/** Puts the page for an unknown link into the reader's language. */

import { loadTexts, preferredLanguage, t } from "../core/texts.js";

loadTexts(preferredLanguage()).then(() => {
  for (const element of document.querySelectorAll("[data-text]")) {
    element.textContent = t(element.getAttribute("data-text") ?? "");
  }
});
