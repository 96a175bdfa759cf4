/** engine/chinchiro/view.py, as JSON. */

export type Throw = { dice: number[]; spilled: boolean };

export interface Place {
  bet: number;
  rolled: boolean;
  throws: Throw[];
  hand: string | null;
  paid: number | null;
  times: number | null;
}

export interface View {
  phase: "betting" | "rolling" | "over";
  min_bet: number;
  max_bet: number;
  hold_times: number;
  dealer: Place;
  seats: Place[];
  turn: number | null;
  traditional: boolean;
  bank: { seat: number; chips: number; room: number; net: number; moves_on: boolean } | null;
  at_once: boolean;
}
