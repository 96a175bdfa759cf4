/** What the page works out for itself, on top of what the server answers. */

import type { Player } from "../core/types.js";
import type { Fork } from "./public-log.js";
import type { Difference, Sentence, ServerCheck, ServerConclusion } from "./types.js";

export type CheckName = ServerCheck["name"] | "kept_commitment" | "kept_entropy" | "kept_play";

export interface Check extends Omit<ServerCheck, "name" | "status"> {
  name: CheckName;
  /** `skipped`: there was nothing to check. `unable`: this browser lacks the means. */
  status: ServerCheck["status"] | "unable";
}

/** A line as it was parsed. Nothing about its shape is known until it has been checked. */
export type Line = Record<string, any>;

export interface Parts {
  /** The events' bytes, which the chain covers. */
  texts: Uint8Array[];
  events: Line[];
  seal: Line;
  names: Line[];
  /** Of the seal's inclusion in the public log. */
  proof?: Line;
}

/** The server's checks, or the reason why it can't read the file, or neither if it didn't answer. */
export interface Answer {
  checks?: Check[];
  conclusion?: ServerConclusion;
  /** By seat, with names that are ready to draw. */
  players?: Player[];
  unreadable?: string;
  /** The one sentence that leads a verdict, and the remarks below it. */
  plain?: Sentence;
  notes?: Sentence[];
}

export interface Findings {
  parts: Parts | null;
  device: Check[];
  server: Answer;
  /** Whether the server lists the signing key; null if that is unknown. */
  listed: boolean | null;
  /** If the public log no longer extends what this device has seen of it. */
  fork?: Fork;
}

/** A record's bytes, and the id of the link that they came from, if any. */
export interface Source {
  file: Uint8Array<ArrayBuffer>;
  link: string | null;
}

/** The server's conclusion, with the outcomes that only a browser can come to. */
export interface Conclusion {
  outcome: ServerConclusion["outcome"] | "partial" | "unreadable" | "unanswered";
  signer?: string;
  failure?: Check;
  difference?: Difference;
  /** The server passed a record that the device failed. */
  contradicted?: boolean;
}
