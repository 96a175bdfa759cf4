// Written by `python -m scripts.page_types` from the server's structs. Don't edit it.

import type { RuleValues } from "../core/types.js";

export interface Book<View = any> {
  game: string;
  rules: RuleValues;
  differences: RuleValues;
  preset: string | null;
  usual_points: Record<string, number>;
  values: View;
}

export interface Choice {
  rule: string;
  values: (boolean | number | string)[];
  excludes: string[];
}

export interface Point {
  rule: string;
  least: number;
  most: number;
  needs: string | null;
}

export interface RoomRules {
  rules: RuleValues;
  lags: string[];
}

export interface RulesForm {
  presets: Record<string, RuleValues>;
  pages: Record<string, Choice[]>;
  points: Record<string, Point[]>;
}
