/** What the server sends. docs/api.md gives the meaning of each field. */

export type Language = "en" | "zh" | "ja";
export type Values = Record<string, string | number | null | undefined>;
export type RuleValues = Record<string, boolean | number | string>;
export type Refusal = { reason: string; details?: Values };
export type Command = { type: string; [field: string]: unknown };
export type Wallet = { balance: number; held: number };
export type Player = { name: string | null; computer?: string | null };
/** One line of a log. Fields that have their default value are left out. */
export type GameEvent = { type: string; seat?: number | null; [field: string]: any };

export type Reward = { seat: number; kind: string; source: string; chips: number; goal: number | null };
export type Chair = Player & { total: number; ready: boolean; auto: boolean; asked: boolean; left: boolean };
export type Standing = Player & { place: number; medal: boolean; seat: number; total: number; left: boolean; you: boolean };

export interface Hand<View = any> {
  id: string;
  number: number;
  commitment: string;
  entry_open: boolean;
  entropy: string[];
  players: Player[];
  seat: number | null;
  view: View;
  link: string | null;
  ordinal: number | null;
  rewards: Reward[];
}

export interface Match {
  stake: number;
  hands: number;
  level: string;
  stakes: number[];
  lengths: number[];
  levels: string[];
  seat_count: number;
  seats: Chair[];
  departed: Chair[];
  played: number;
  seat: number | null;
  never_pong: boolean;
  bank: number;
  invitation: string | null;
  rematch: string | null;
  terms: number;
  host_lapses: number | null;
  standings: Standing[];
}

export interface Table<View = any> {
  id: string;
  game: string;
  room: { id: string; title: string; private: boolean; own: boolean };
  status: "lobby" | "playing" | "finished" | "closed";
  closed_reason: "idle" | "host" | "expired" | "deserted" | "unattended" | "admin" | "events" | null;
  now: number;
  deadline: number | null;
  host: boolean;
  host_name: string | null;
  wallet: Wallet;
  rules: RuleValues;
  differences: RuleValues;
  bank_offer: { name: string | null; yours: boolean; chips: number } | null;
  hand: Hand<View> | null;
  last: Hand<View> | null;
  last_bet: number | null;
  match: Match | null;
  invitation: string | null;
}

export interface Play {
  now: number;
  deadline: number | null;
  bank: number;
  view: { seats: object[] };
  own: { hand: string[]; drawn: string | null } | null;
}

export interface Room {
  id: string;
  title: string;
  private: boolean;
  wallet: Wallet;
  daily_ready: boolean;
  tables: { id: string; game: string; status: Table["status"]; host: string | null }[];
}

export interface Replay<View = any> {
  opened: {
    game: string;
    hand: string;
    number: number;
    commitment: string;
    at: number;
    rules: RuleValues;
  };
  players: Player[];
  /** Step N is `frames[N - 1]`: the table after event N. */
  frames: { event: GameEvent; view: View }[];
  net: number[];
  cancelled: string | null;
  link: string;
  anonymous: string;
  seed_words: string[];
  hands: { number: number; link: string; net: number[]; totals: number[] | null }[];
  bot: string | null;
  review?: any;
}
