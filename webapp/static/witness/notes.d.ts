/** What a device keeps of a hand, and what it makes of that. docs/evidence.md describes both. */

import type { Command } from "../core/games.js";
import type { Acknowledgement } from "../core/types.js";

/** A command that the house answered. */
export interface Sent {
  command: Command;
  /** When it was given, by the server's clock as the device knows that. */
  tapped: number;
  /** The reason, if it was refused. */
  refused: string | null;
  acknowledgement: Acknowledgement | null;
  /** For a refused one: when the clock had moved in its place, as the record tells. */
  timedOut?: number;
}

export interface Notes {
  hand: string;
  game: string;
  table: string;
  room: string;
  number: number;
  /** The first that was shown. */
  commitment: string;
  entropy: string;
  seat: number | null;
  /** The head of the only closed entries to which the entropy may be revealed. */
  lock?: string;
  link?: string;
  /** When the table was seen to have gone on, by the device's clock. */
  passed?: number;
  /** When the server first failed to give what a check of the ended hand needs. */
  putOff?: number;
  /** Those that came with the table. */
  acknowledgements: Acknowledgement[];
  sights: string[];
  sent: Sent[];
  outcome?: Outcome;
}

export type Charge =
  | "record"
  | "commitment"
  | "entries"
  | "move"
  | "shown"
  | "cancelled"
  | "dropped"
  | "fork"
  | "unsigned";

export interface Contradiction {
  charge: Charge;
  /** Whether it rests on the house's signature, and not on this device's word. */
  signed: boolean;
}

/** `reason` has the text `witness.charge.<reason>` in an alarm, and otherwise `witness.<status>.<reason>`. */
export interface Outcome {
  status: "checked" | "cancelled" | "partial" | "doubt" | "alarm";
  reason: string;
  proven?: boolean;
  head?: string;
  /** The file of an alarm or of an admitted fork, as JSON. */
  evidence?: string;
  /** Whether the person has closed the alarm. */
  seen?: boolean;
}

/** What outlasts a hand's notes. `entropy` lists what must be in its record. */
export interface Kept {
  hand: string;
  commitment: string;
  entropy: string[];
  head?: string;
  /** Whether its record contradicted the notes. */
  alarm?: boolean;
}
