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
