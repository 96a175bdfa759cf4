// Written by `python -m scripts.page_types` from the server's structs. Don't edit it.

import type { Language, Wallet } from "../core/types.js";

export interface Board {
  board: "computers" | "people";
  text: string;
  rows: Placing[];
  you: Placing | null;
}

export interface Bonus {
  wins: number;
  chips: number;
  done: boolean;
}

export interface Contest {
  name: string | null;
  game: string;
  ends: number;
  running: boolean;
}

export interface Gift {
  level: number;
  chips: number;
}

export interface HomeRoom {
  id: string;
  title: string;
  private: boolean;
  wallet: Wallet;
  daily_ready: boolean;
  tables: HomeTable[];
}

export interface HomeTable {
  id: string;
  game: string;
  status: "closed" | "finished" | "lobby" | "playing";
  host: string | null;
}

export interface Level {
  number: number;
  progress: number;
  goal: number | null;
  gift: Gift | null;
}

export interface Period {
  period: "event" | "season" | "week";
  text: string;
}

export interface Placing {
  place: number;
  name: string | null;
  chips: number;
  you: boolean;
  medal: boolean;
}

export interface Prospects {
  ends: number;
  zone: string;
  tasks: Task[];
  level: Level;
  streaks: Streak[];
}

export interface SignedIn {
  token: string;
  name: string;
  language: Language;
  bot: string;
}

export interface Standings {
  period: "event" | "season" | "week";
  periods: Period[];
  season: number;
  event: Contest | null;
  boards: Board[];
  barred: boolean;
}

export interface Streak {
  game: string;
  wins: number;
  bonuses: Bonus[];
}

export interface Task {
  text: string;
  game: string;
  progress: number;
  goal: number;
  chips: number;
  done: boolean;
}
