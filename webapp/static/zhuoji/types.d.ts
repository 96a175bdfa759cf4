/** engine/zhuoji/view.py and replays/zhuoji/review.py as JSON. They give the meaning of each field. */

export type { Match } from "../core/types.js";
export type Tile = string;
export type Move = { type: string; seat: number; tile?: Tile; suit?: string; declare?: boolean };
export type Happening = { number: number; kind: string; seats: number[]; tile: Tile | null };
export type Meld = { kind: string; tile: Tile; size: number; giver: number | null; responsibility: boolean };
export type Wait = { tile: Tile; unseen: number; hand: string; points: number; needs_pass: boolean };
export type Hint = { discard: Tile; waits: Wait[]; unseen: number };
export type Flip = { tile: Tile; chickens: Tile[]; golden: boolean; golden_chickens: Tile[]; wind: boolean };
export type Ending = { kind: string; winners: number[]; tile: Tile | null; giver: number | null };
export type Line = { payment: number; others: number[]; points: number };
export type Settlement = { payments: Payment[]; seats: SeatResult[]; capped: boolean; next_dealer: number };

export interface Seat {
  concealed: number;
  hand: Tile[] | null;
  has_drawn: boolean;
  drawn: Tile | null;
  melds: Meld[];
  river: Tile[];
  hero: number | null;
  declared: boolean;
  has_pass: boolean;
  black_hero: number | null;
  void: string | null;
}

export interface Payment {
  points: number;
  reason: string;
  tile: Tile;
  each: number;
  count: number;
  golden: boolean;
  hand: string | null;
  bonuses: { name: string; points: number }[];
}

export interface SeatResult {
  hand: string | null;
  ready: boolean;
  waits: Tile[];
  burned: boolean;
  collector: boolean;
  lines: Line[];
  points: number;
  chips: number;
  capped: boolean;
}

export interface View {
  phase: "seating" | "void" | "turn" | "claims" | "over";
  prompt: number;
  stake: number;
  dealer: number | null;
  turn: number | null;
  wall: number;
  seats: Seat[];
  offer: { seat: number; tile: Tile; kind: string } | null;
  latest: Happening | null;
  ending: Ending | null;
  flip: Flip | null;
  settlement: Settlement | null;
  rules: { repeats?: number; dealer_streak?: boolean };
  fixed_chickens: Tile[];
  weekday_chickens: Tile[];
  moves: Move[];
  answer: Move | null;
  passed_win: boolean;
  hints: Hint[];
  waits: Wait[];
  wall_tiles: Tile[] | null;
}

export type Choice = { discard: Tile; steps: number; useful: { tile: Tile; unseen: number }[]; unseen: number };
export type Reviewed = {
  step: number;
  seat: number;
  chosen: Choice;
  best: Choice;
  differs: boolean;
  reason: string | null;
};
