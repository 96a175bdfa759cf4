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

export interface Conclusion {
  outcome: "valid" | "foreign" | "partial" | "invalid" | "unreadable" | "unanswered";
  failure?: Check;
  /** The server passed a record that the device failed. */
  contradicted?: boolean;
}
