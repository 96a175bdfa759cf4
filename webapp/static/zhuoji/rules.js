/**
 * The chapters of mahjong's rules. The examples do without characters, which some forms leave out.
 * @import { Book } from "../rules/types.js"
 * @import { Mahjong } from "./types.js"
 */

import { h, loadStyles } from "../core/dom.js";
import { t } from "../core/texts.js";
import { chapter, entry, ours, paragraph, styles } from "../rules/parts.js";
import { loadFaces, tile } from "./tiles.js";

export { lesson } from "./home.js";

export const ready = Promise.all([
  styles,
  loadStyles("/static/zhuoji/tiles.css"),
  loadStyles("/static/zhuoji/rules.css"),
  loadFaces(),
]);

export const ofOneHand = ["dealer", "repeats", "weekday", "last_hand"];

/** @type {Record<string, string>} */
const HANDS = {
  plain: "123p 456p 222s 789s 55s",
  all_triplets: "222p 777p 333s 999s 55p",
  seven_pairs: "11p 33p 66p 99p 22s 44s 77s",
  dragon_pairs: "3333p 66p 99p 22s 44s 77s",
  pure_plain: "123p 345p 678p 999p 55p",
  pure_all_triplets: "222s 444s 777s 999s 55s",
  pure_seven_pairs: "11p 22p 44p 55p 77p 88p 99p",
  pure_dragon_pairs: "2222s 33s 55s 66s 88s 99s",
  single_wait: "222p 777p 333s 999s 5p 5p",
  pure_single_wait: "222s 444s 777s 999s 5s 5s",
  earth_dragon: "5555p 11p 33p 22s 44s 88s",
  pure_earth_dragon: "5555s 22s 33s 66s 88s 99s",
};
/** @type {Record<string, string>} */
const CHICKENS = {
  chicken: "1s",
  standing_chicken: "1s",
  hero_chicken: "1s",
  responsibility_chicken: "1s",
  flipped_chicken: "4p",
  silver_chicken: "1p",
  black_chicken: "8p",
  black_standing: "8p",
  black_hero: "8p",
  black_responsibility: "8p",
  weekday_chicken: "3s",
};
const RANKS = 9;
const KONGS = ["concealed_kong", "added_kong", "exposed_kong"];
const FLIP_RULES = ["up_and_down", "own_chicken", "wind_chicken", "inner_only"];

/** @param {string} groups Such as "123p 55s". Anything else, such as an arrow, is shown as it is. */
const tiles = (groups) =>
  h(
    "div",
    { class: groups.replace(/\D/g, "").length > RANKS ? "rules-tiles" : "rules-tiles short" },
    groups.split(" ").map((group) => {
      const [, ranks, suit] = group.match(/^(\d+)([mps])$/) ?? [];
      return h("span", {}, suit ? [...ranks].map((rank) => tile(rank + suit)) : group);
    }),
  );

export const emblem = () => ["9p", "1s", "5s"].map((kind) => tile(kind));

/**
 * @param {Book<Mahjong>} book
 * @param {Book<Mahjong>} standard
 */
export function chapters({ rules, differences, values }, standard) {
  /** @type {typeof paragraph} */
  const say = (key, ...rest) => paragraph(`rules.zhuoji.${key}`, ...rest);
  /** @param {string} rule */
  const ifChosen = (rule) =>
    rules[rule] === true &&
    h(
      "p",
      { class: "rules-term changed" },
      h("b", {}, t(`rule.zhuoji.${rule}`)),
      t(`rule.zhuoji.${rule}.about`),
    );
  /** @type {(table: "hands" | "bonuses" | "items", name: string) => boolean} */
  const isChanged = (table, name) => values[table][name] !== standard.values[table][name];
  /** @param {string} name */
  const item = (name) =>
    name in values.items &&
    entry({
      before: name in CHICKENS && tile(CHICKENS[name]),
      name: t(`zhuoji.reason.${name}`),
      about: t(`zhuoji.why.${name}`),
      value: values.items[name],
      changed: isChanged("items", name),
    });
  /** @type {typeof chapter} */
  const titled = (key, ...content) => chapter(t(`rules.zhuoji.title.${key}`), ...content);
  const suits = values.tiles === standard.values.tiles ? "mps" : "ps";
  const flipped = [rules.up_and_down && 2, rules.own_chicken && 3, 4].filter(Boolean).join("");

  return [
    titled(
      "tiles",
      say("tiles", { seats: values.seats, tiles: values.tiles }, differences.form),
      h(
        "div",
        { class: "rules-suits" },
        [...suits].map((suit) => tiles(`123456789${suit}`)),
      ),
      say("goal"),
      tiles(HANDS.plain),
    ),
    rules.exchange === true && titled("exchange", say("exchange", {}, true)),
    values.void_suit && titled("void", say("void", {}, true), item("void_tile")),
    titled("play", say("turn"), say("claims"), tiles("77s + 7s → 777s"), say("kong"), say("passed_win")),
    titled("ready", say("ready"), tiles("123p 456p 222s 55s 78s"), tiles("+ 6s / 9s"), say("declare")),
    titled(
      "hands",
      say("hands"),
      h(
        "div",
        {},
        Object.entries(values.hands).map(([name, points]) =>
          entry({
            name: t(`zhuoji.hand.${name}`),
            value: [ours(), points],
            below: tiles(HANDS[name]),
            changed: isChanged("hands", name),
          }),
        ),
      ),
      ["single_wait", "earth_dragon", "plus_three"].map(ifChosen),
    ),
    titled(
      "winning",
      say("who_pays"),
      say("pass"),
      h(
        "div",
        {},
        Object.entries(values.bonuses).map(([name, points]) =>
          entry({
            name: t(`zhuoji.bonus.${name}`),
            about: t(`rules.zhuoji.bonus.${name}`, { shares: values.seats - 1 }),
            value: `+${points}`,
            changed: isChanged("bonuses", name),
          }),
        ),
        item("dealer_streak"),
      ),
      rules.bidding === true && say("bidding", {}, true),
      "fixed_bid" in differences && say("fixed_bid", { bid: Number(rules.fixed_bid) }, true),
    ),
    titled(
      "chickens",
      say("collectors"),
      say("flip", { times: values.golden_times }, differences.golden_times),
      tiles(`3p → ${flipped}p`),
      FLIP_RULES.map(ifChosen),
      h("div", {}, Object.keys(CHICKENS).map(item)),
      !rules.inner_only && say("discards_count"),
      say("counting"),
      say("forfeits"),
    ),
    titled("beans", say("beans"), h("div", {}, KONGS.map(item)), say("late_kong"), ifChosen("kong_forfeits")),
    titled(
      "after",
      say("no_winner"),
      rules.collect_without_win ? say("collect_without_win", {}, true) : say("no_collecting"),
      say("next_dealer"),
    ),
    titled(
      "chips",
      say("chips", { stake: Number(rules.stake), hold: values.hold, wallet: values.wallet }),
      ifChosen("last_hand_doubles"),
    ),
    titled("words", say("words")),
  ];
}
