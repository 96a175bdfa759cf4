/**
 * The people of the luck page by their ids, where null is the computers.
 * @import { Luck } from "../history/types.js"
 */

import { avatar } from "../core/avatar.js";
import { t } from "../core/texts.js";
import { face, personName } from "../history/words.js";

/** @type {(luck: Luck, person: string | null) => number} */
const indexOf = ({ people }, person) => people.findIndex((each) => each.person === person);

/** @type {(luck: Luck, person: string | null) => string} */
export const nameOf = (luck, person) =>
  person ? personName(luck.people, indexOf(luck, person)) : t("luck.computers");

/** @type {(luck: Luck, person: string | null) => HTMLElement} */
export const faceOf = (luck, person) =>
  person
    ? face(luck.people[indexOf(luck, person)], luck.room)
    : avatar([{ name: null, computer: "computer" }], 0);
