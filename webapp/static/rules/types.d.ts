/** What `/api/rules` answers. docs/api.md gives the meaning of each field. */

import type { RuleValues } from "../core/types.js";

export type Chance = { exact: string; percent: number };
export type DiceHand = { hand: string; wins: number; loses: number; chance: Chance; at_once: number | null };

export interface Dice {
  hands: DiceHand[];
  results: { bets: number; chance: Chance }[];
  win: Chance;
  tie: Chance;
  lose: Chance;
  dealer_edge: Chance;
  hold_times: number;
  players: number;
}

export interface Mahjong {
  seats: number;
  tiles: number;
  void_suit: boolean;
  hands: Record<string, number>;
  bonuses: Record<string, number>;
  items: Record<string, number>;
  golden_times: number;
  hold: number;
  wallet: number;
}

export interface Book<Values = any> {
  game: string;
  rules: RuleValues;
  differences: RuleValues;
  values: Values;
}
