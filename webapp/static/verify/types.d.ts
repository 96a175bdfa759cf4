import type { Player } from "../core/types.js";

export type CheckName =
  | "commitment"
  | "moves"
  | "draws"
  | "payouts"
  | "chain"
  | "signature"
  | "signer"
  | "names"
  | "kept_commitment"
  | "kept_entropy";

export interface Check {
  name: CheckName;
  /** `skipped`: there was nothing to check. `unable`: this browser lacks the means. */
  status: "passed" | "failed" | "skipped" | "unable";
  event?: number;
  expected?: string;
  found?: string;
}

/** A line as it was parsed. Nothing about its shape is known until it has been checked. */
export type Line = Record<string, any>;

export interface Parts {
  /** The events' bytes, which the chain covers. */
  texts: Uint8Array[];
  events: Line[];
  seal: Line;
  names: Line[];
}

/** The server's checks, or the reason why it can't read the file, or neither if it didn't answer. */
export interface Answer {
  checks?: Check[];
  conclusion?: Conclusion;
  /** By seat, with names that are ready to draw. */
  players?: Player[];
  unreadable?: string;
}

export interface Findings {
  parts: Parts | null;
  device: Check[];
  server: Answer;
  /** Whether the server lists the signing key; null if that is unknown. */
  listed: boolean | null;
}

/** A record's bytes, and the id of the link that they came from, if any. */
export interface Source {
  file: Uint8Array<ArrayBuffer>;
  link: string | null;
}

/** `replays.comparing.Difference`: where the file departs from the hand that the server holds. */
export interface Difference {
  event: number;
  found: string;
  held?: string;
  fields?: string[];
  seal_only?: boolean;
  held_net?: number[];
}

/** `replays.conclusion.Conclusion`, with the outcomes that only a browser can come to. */
export interface Conclusion {
  outcome: "valid" | "unconfirmed" | "conflicting" | "invalid" | "partial" | "unreadable" | "unanswered";
  signer?: string;
  failure?: Check;
  difference?: Difference;
  /** The server passed a record that the device failed. */
  contradicted?: boolean;
}
