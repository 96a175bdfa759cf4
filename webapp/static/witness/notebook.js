/**
 * Where a device keeps what it saw and sent. Every change reads the storage again, since tabs share it.
 * @import { Kept, Notes, Outcome } from "./notes.js"
 */

import * as preferences from "../core/preferences.js";

/** How many hands each list holds. All but `kept` have their notes, which are about 15 KB in mahjong. */
const MOST = { unchecked: 50, recent: 20, alarms: 20, kept: 1000 };

/** @typedef {"unchecked" | "recent" | "alarms"} List */
/** @typedef {ReturnType<typeof openNotebook>} Notebook */

/** @param {Pick<typeof preferences, "recall" | "remember" | "forget">} storage */
export function openNotebook({ recall, remember, forget }) {
  /** Two accounts may share a device, even in one hand. A page without a sign-in takes the last one's notes. */
  let owner = recall("notebook", "");
  const listKey = (/** @type {string} */ list) => `hands.${owner}.${list}`;
  const handKey = (/** @type {string} */ hand) => `hand.${owner}.${hand}`;

  /** @type {(list: List) => string[]} Oldest first. */
  const hands = (list) => recall(listKey(list), []);
  /** @type {(hand: string) => Notes | null} */
  const notesOf = (hand) => recall(handKey(hand), null);
  /** @type {() => Kept[]} */
  const allKept = () => recall("kept", []);

  /** @type {(list: List, notes: Notes) => void} */
  function file(list, notes) {
    const listed = [...hands(list).filter((hand) => hand !== notes.hand), notes.hand];
    for (const hand of listed.slice(0, -MOST[list])) forget(handKey(hand));
    remember(handKey(notes.hand), notes);
    remember(listKey(list), listed.slice(-MOST[list]));
  }

  return {
    /** @param {string} person */
    belongTo(person) {
      owner = person;
      remember("notebook", person);
    },

    hands,
    notesOf,
    /** @type {(list: List) => Notes[]} */
    all: (list) => hands(list).flatMap((hand) => notesOf(hand) ?? []),

    /** @param {Notes} notes */
    begin: (notes) => file("unchecked", notes),

    /** @type {(hand: string, work: (notes: Notes) => unknown) => void} Does nothing if it has no notes. */
    change(hand, work) {
      const notes = notesOf(hand);
      if (!notes) return;
      work(notes);
      remember(handKey(hand), notes);
    },

    /** @type {(notes: Notes, outcome: Outcome) => void} */
    conclude(notes, outcome) {
      const { hand, commitment } = notes;
      const alarm = outcome.status === "alarm";
      const entropy = notes.sent.some(({ command, refused }) => command.type === "reveal" && !refused);
      const kept = {
        hand,
        commitment,
        entropy: entropy ? [notes.entropy] : [],
        head: outcome.head,
        alarm: alarm && outcome.reason !== "fork",
      };
      for (const list of /** @type {List[]} */ (["unchecked", "recent"]))
        remember(
          listKey(list),
          hands(list).filter((other) => other !== hand),
        );
      file(alarm ? "alarms" : "recent", { ...notes, outcome });
      remember("kept", [...allKept().filter((other) => other.hand !== hand), kept].slice(-MOST.kept));
    },

    /** @type {(hand: string) => Kept | null} */
    kept(hand) {
      const commitment = notesOf(hand)?.commitment;
      return (
        allKept().find((kept) => kept.hand === hand) ??
        (commitment ? { hand, commitment, entropy: [] } : null)
      );
    },
  };
}

/** This device's own. */
export const notebook = openNotebook(preferences);
