/**
 * A room's luck. `/app?luck=<room>` opens it, and a period's key may follow the room's id.
 * @import { Page } from "../app/routes.js"
 * @import { Luck } from "../history/types.js"
 */

import { h, loadStyles, reducedMotion } from "../core/dom.js";
import { shownName } from "../core/names.js";
import { t } from "../core/texts.js";
import { bar, segments, styles } from "../history/frame.js";
import { periodBar } from "../history/period.js";
import { choosingPage } from "../history/place.js";
import { gameName, ID_LENGTH, query } from "../history/words.js";
import { balances, passes } from "./dealings.js";
import { everybody, measures, method, summary } from "./measures.js";
import { scaleStyles } from "./scales.js";

const ownStyles = loadStyles("/static/luck/luck.css");

/** @type {Page} */
export async function page(root, app, id, leaving) {
  const room = encodeURIComponent(id.slice(0, ID_LENGTH));
  await Promise.all([styles, ownStyles, scaleStyles]);
  const subtitle = h("bdi");
  const first = { period: id.slice(ID_LENGTH).replace("_", "~"), game: "", person: "" };

  const { main, resume } = await choosingPage(app, leaving, first, async ({ chosen, choose }) => {
    /** @type {Luck} */
    const luck = await app.call(`/api/rooms/${room}/luck?${query(chosen)}`);
    const own = luck.people.find(({ person }) => person !== null && person === luck.shown);
    const [game, played] = [luck.game ?? "", luck.people.length > 0];
    const choices = [...new Set([...luck.choices, game].filter(Boolean))];
    const absence = chosen.person ? "luck.not_played" : "luck.you_not_played";
    const roomName = shownName(luck.room_name, 40) ?? t("web.a_group");
    subtitle.textContent = game ? `${gameName(game)} · ${roomName}` : roomName;

    /** @param {string} person */
    async function show(person) {
      await choose({ person, game });
      main.scrollTo({ top: 0, behavior: reducedMotion() ? "auto" : "smooth" });
    }

    return [
      h(
        "div",
        { class: "past-overview" },
        h(
          "section",
          { class: "past-felt" },
          periodBar(app, room, luck.period, (period) => choose({ period })),
          own ? summary(luck, own) : h("p", { class: "past-none" }, t(played ? absence : "sheet.empty")),
        ),
        choices.length > 1 &&
          segments(
            choices.map((each) => [each, gameName(each)]),
            game,
            (each) => choose({ game: each }),
          ),
        own && own.readings.length > 0 && measures(luck, own),
        played && method(luck),
      ),
      played &&
        h(
          "div",
          { class: "past-detail" },
          everybody(luck, show),
          luck.shown && luck.balances.length > 0 && balances(app, luck, luck.shown),
          luck.passes && passes(app, luck, luck.passes),
        ),
    ];
  });
  root.append(bar(app, t("luck.title"), subtitle), main);
  resume();
}
