/**
 * An admin's page for a room: its named ways to play, its own rules, and who is kept apart.
 * @import { Page } from "../app/routes.js"
 * @import { Club, Way, WayForm } from "../app/types.js"
 */

import { oneAtATime } from "../core/actions.js";
import { avatar } from "../core/avatar.js";
import { fill, h, icon, iconButton, loadStyles } from "../core/dom.js";
import { GAMES } from "../core/games.js";
import { shownName } from "../core/names.js";
import { closeSheet, openSheet } from "../core/sheet.js";
import { t } from "../core/texts.js";
import { editWay } from "./way.js";
import { rulesLine, termsLine } from "./words.js";

/** @type {Page} */
export async function page(root, app, room) {
  const path = `/api/rooms/${room}`;
  const main = h("main", { class: "club" });
  /** @type {[Club, ...unknown[]]} */
  let [club] = await Promise.all([
    app.call(`${path}/club`),
    loadStyles("/static/hall/club.css"),
    loadStyles("/static/rules/editor.css"),
  ]);

  /** @type {(what: string, body: object) => Promise<void>} */
  async function change(what, body) {
    club = await app.call(`${path}/${what}`, body);
    closeSheet();
    draw();
  }

  /** @type {(form: WayForm, way?: Way) => (event: any) => void} */
  const edit = (form, way) =>
    oneAtATime(() =>
      editWay(form, way, {
        save: (changed) => change("ways", changed),
        remove: (number) => change("ways/delete", { number }),
      }),
    );

  /** @param {WayForm} form */
  function ways(form) {
    const rows = club.ways
      .filter(({ game }) => game === form.game)
      .map((way) =>
        h(
          "button",
          { class: "row", onclick: edit(form, way) },
          h(
            "span",
            { class: "grow" },
            h("b", {}, shownName(way.name, 40)),
            h("p", {}, termsLine(way.terms)),
            h("p", { class: "hint" }, rulesLine(way.game, way.rules)),
          ),
          icon("next"),
        ),
      );
    return section(t("hall.ways"), t("club.ways_about"), rows, addRow("club.add_way", edit(form)));
  }

  /** @param {string} person */
  function named(person) {
    const index = club.members.findIndex((member) => member.person === person);
    return h(
      "span",
      { class: "club-person" },
      avatar(club.members, index, room),
      h("bdi", {}, nameOf(index)),
    );
  }

  /** @param {number} index */
  const nameOf = (index) => shownName(club.members[index]?.name) ?? t("web.somebody");

  function apart() {
    const rows = club.apart.map((people) =>
      h(
        "div",
        { class: "row" },
        h(
          "span",
          { class: "grow club-pair" },
          named(people[0]),
          h("span", { class: "hint" }, "×"),
          named(people[1]),
        ),
        h(
          "button",
          { class: "button small", onclick: oneAtATime(() => change("apart", { people, apart: false })) },
          t("club.lift"),
        ),
      ),
    );
    return section(t("hall.apart"), t("hall.apart.about"), rows, addRow("club.add_pair", choosePair));
  }

  function choosePair() {
    const boxes = club.members.map(({ person }) =>
      h("input", { type: "checkbox", value: person, onchange: count }),
    );
    const ticked = () => boxes.filter((box) => box.checked).map((box) => box.value);
    const onclick = oneAtATime(() => change("apart", { people: ticked(), apart: true }));
    const save = h("button", { class: "button primary", disabled: true, onclick }, t("club.keep_apart"));
    function count() {
      const isPair = ticked().length === 2;
      save.disabled = !isPair;
      for (const box of boxes) box.disabled = isPair && !box.checked;
    }
    const rows = boxes.map((box) =>
      h("label", { class: "row" }, h("span", { class: "grow" }, named(box.value)), box),
    );
    openSheet(t("club.pick_two"), h("div", {}, rows), h("footer", { class: "rules-save" }, save));
  }

  const ownRules = section(
    t("hall.own_rules"),
    t("club.rules_about"),
    GAMES.map((game) => {
      const onclick = oneAtATime(async () => {
        const { editRoomRules } = await import("../rules/room.js");
        await editRoomRules(app.session.token, room, game, async () => {
          club = await app.call(`${path}/club`);
          draw();
        });
      });
      return h(
        "button",
        { class: "row", onclick },
        h("span", { class: "grow" }, t(`game.${game}`)),
        icon("next"),
      );
    }),
  );

  function draw() {
    fill(main, club.forms.map(ways), ownRules, club.members.length > 1 && apart());
  }

  draw();
  root.append(
    h(
      "header",
      { class: "bar" },
      iconButton("back", t("web.back"), app.back),
      h("div", { class: "bar-title" }, h("h1", {}, t("club.title"))),
    ),
    main,
  );
}

/** @type {(title: string, about: string, ...rows: (HTMLElement | HTMLElement[])[]) => HTMLElement} */
const section = (title, about, ...rows) =>
  h(
    "section",
    { "aria-label": title },
    h("h2", {}, title),
    h("div", { class: "card" }, ...rows),
    h("p", { class: "hint" }, about),
  );

/** @type {(key: string, onclick: (event: any) => void) => HTMLElement} */
const addRow = (key, onclick) => h("button", { class: "row club-add", onclick }, icon("plus"), t(key));
