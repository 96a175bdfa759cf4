/** An empty value filters nothing. */
export interface Filter {
  room: string;
  game: string;
  result: string;
}

export interface Place {
  id: string;
  label: string;
}

export interface Played {
  hand: string;
  room: string;
  game: string;
  at: number;
  net: number;
  outcome: "won" | "self_draw" | "dealt_in" | "lost" | "neither";
  name: string | null;
  link: string | null;
  seat: number | null;
}

export interface HandsPage {
  hands: Played[];
  next: string | null;
}

export interface Figures {
  game: string;
  hands: number;
  net: number;
  won: number;
  lost: number;
  dealt_in: number;
  ready: number;
  self_draws: number;
  chickens: number;
  kongs: number;
  best: Played | null;
}

export interface Entry {
  at: number;
  kind: string;
  chips: number;
  after: number;
}
