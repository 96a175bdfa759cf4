/** replays/zhuoji/lesson/steps.py as JSON. It and script.py give the meaning of each field. */

import type { Move, Tile, View } from "../types.js";

export type Spot = "hand" | "dealer" | "wall" | "offer" | "hero" | "waits" | "meld" | "pass" | "flip" | "standing";
export type Lesson = { steps: Step[]; bot_link: string };

export interface Step {
  name: string;
  lead_in: View[];
  view: View;
  move: Move | null;
  spare: Tile[];
  held: Tile[];
  spots: Spot[];
  figure: Tile[][];
  screen: "table" | "flip" | "settlement";
  bill: number;
  lines: number[];
}
