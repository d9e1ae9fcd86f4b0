import { t } from "@lingui/core/macro";
import { authorsNumber } from "../../../../bank/questions/shared/numbers.ts";
import type { Entry } from "../gradebook.ts";

/** The start of a word is enough. It throws what is wrong with anything else. */
export function readEntry(typed: string, maximum: number): Entry | null {
  const text = typed.trim().toLowerCase();
  if (text === "") return null;
  const word = (["absent", "excused"] as const).find((word) => word.startsWith(text));
  if (word) return word;
  const points = authorsNumber(text);
  if (points === undefined || points < 0 || points > maximum) {
    throw new Error(t`Type points from 0 to ${maximum}, “a” for absent, or “e” for excused.`);
  }
  if (Number(points.toFixed(2)) !== points) throw new Error(t`Points have two decimals at most.`);
  return points;
}
