/**
 * The rewards that a finished hand brought, which move the wallet along with its result.
 * @import { Hand, Reward } from "./types.js"
 */

import { t } from "./texts.js";

/** @param {Reward} reward */
function nameOf({ kind, source, goal }) {
  const parts = source.split(":");
  if (kind === "task" && goal) return t("reward.task", { task: t(`task.${parts[1]}`, { goal }) });
  if (kind === "streak") return t(`reward.streak.${parts[1]}`, { wins: parts[2] });
  return kind === "level" ? t("reward.level", { level: source }) : t(`entry.${kind}`);
}

/** @param {Hand | null} hand */
export const ownRewards = (hand) =>
  (hand?.rewards ?? [])
    .filter(({ seat }) => seat === hand?.seat)
    .map((reward) => ({ name: nameOf(reward), chips: reward.chips }));
