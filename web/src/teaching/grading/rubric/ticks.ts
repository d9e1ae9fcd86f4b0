import { t } from "@lingui/core/macro";
import { authorsNumber } from "../../../bank/questions/shared/numbers.ts";
import { number } from "../../../platform/language/format.ts";
import type { Draft } from "../grade/useGrades.ts";
import type { Gradable } from "../grading.ts";
import { type Criterion, optionsOf, score } from "./scoring.ts";

/** Without those on a criterion that has been removed since. */
export function ticksOf({ ticks = [] }: Draft, criteria: Criterion[]): number[] {
  return ticks.filter((tick) => criteria.flatMap(optionsOf).some(({ id }) => id === tick));
}

export const adjustmentOf = ({ adjustment = "" }: Draft) => (adjustment.trim() ? authorsNumber(adjustment) : 0);

export const scoreOf = (draft: Draft, { worth }: Gradable, criteria: Criterion[]) =>
  score(criteria, worth, ticksOf(draft, criteria), adjustmentOf(draft) ?? 0);

export function problemOfTicks(draft: Draft, { worth }: Gradable, criteria: Criterion[]) {
  const [ticks, adjustment] = [ticksOf(draft, criteria), adjustmentOf(draft)];
  if (adjustment === undefined || adjustment !== Number(adjustment.toFixed(2))) {
    return { field: "adjustment", message: t`Give a number, such as 1 or -0.5.` };
  }
  const { sum, points } = score(criteria, worth, ticks, adjustment);
  if (Math.abs(adjustment) > worth && sum !== points) {
    return {
      field: "adjustment",
      message: t`Adjust by ${{ least: number(-worth) }} to ${{ most: number(worth) }} points.`,
    };
  }
}
