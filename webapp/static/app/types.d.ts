/** A room's tasks and rankings. docs/league.md gives the meaning of each field. */

export type Contest = { name: string | null; game: string; ends: number; running: boolean };
export type Placing = { place: number; name: string | null; chips: number; you: boolean; medal: boolean };

export interface Prospects {
  ends: number;
  tasks: { text: string; progress: number; goal: number; chips: number; done: boolean }[];
  level: { number: number; progress: number; goal: number | null; gift: { level: number; chips: number } | null };
  streaks: { game: string; wins: number; bonuses: { wins: number; chips: number; done: boolean }[] }[];
}

export interface Standings {
  period: string;
  periods: { period: string; text: string }[];
  season: number;
  barred: boolean;
  event: Contest | null;
  boards: { text: string; rows: Placing[]; you: Placing | null }[];
}
