// Written by `python -m scripts.page_types` from the server's structs. Don't edit it.

export interface Entry {
  at: number;
  kind: "daily" | "hand" | "level" | "streak" | "task" | "welcome";
  chips: number;
  after: number;
}

export interface HandsPage {
  hands: Played[];
  next: string | null;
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
  outcome: string;
  name: string | null;
  link: string | null;
  seat: number | null;
}
