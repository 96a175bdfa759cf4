/** The page at `/rules?game=…`, whose query holds the rules to show. */

import { explain, Refused } from "../core/api.js";
import { fill, h, iconButton } from "../core/dom.js";
import { GAMES } from "../core/games.js";
import { notice, showUnreachable } from "../core/notice.js";
import { languageChoice } from "../core/settings.js";
import { openSheet } from "../core/sheet.js";
import { startTelegram } from "../core/telegram.js";
import { hasText, loadTexts, preferredLanguage, t } from "../core/texts.js";
import { loadArticle } from "./article.js";

const given = [...new URLSearchParams(location.search)].filter(([name]) => !name.startsWith("tgWebApp"));
const { game: linked = GAMES[0], ...rules } = Object.fromEntries(given);

/** @param {string} game The link says nothing of the other games, which are shown with their standard rules. */
async function show(game) {
  document.title = `${t("rules.title")} · Oyako`;
  try {
    const { article, lesson } = await loadArticle(game, game === linked ? rules : {});
    const tabs = GAMES.map((each) =>
      h("button", { "aria-pressed": each === game, onclick: () => show(each) }, t(`rules.${each}.tab`)),
    );
    const chooseLanguage = () =>
      openSheet(
        t("web.language"),
        languageChoice(() => show(game)),
      );
    fill(
      document.body,
      h(
        "header",
        { class: "bar" },
        h("h1", { class: "unseen" }, t("rules.title")),
        h("div", { class: "segments grow" }, tabs),
        iconButton("globe", t("web.language"), chooseLanguage),
      ),
      h(
        "main",
        {},
        article,
        lesson && h("a", { class: "button primary", href: lesson.href }, t(lesson.label)),
      ),
    );
  } catch (error) {
    const isBadLink =
      !hasText(`game.${game}`) || (error instanceof Refused && error.refusal.reason === "bad_request");
    const standard = h("a", { class: "button primary", href: "/rules" }, t("rules.standard"));
    fill(
      document.body,
      notice(t("web.unavailable"), isBadLink ? t("rules.bad_link") : explain(error), standard),
    );
  }
}

startTelegram();
loadTexts(preferredLanguage()).then(() => show(linked), showUnreachable);
