import { plural, t } from "@lingui/core/macro";
import { authorsNumber } from "../../../bank/questions/shared/numbers.ts";
import { number } from "../../../platform/language/format.ts";
import { outOf } from "../figures.ts";
import type { Draft } from "../grade/useGrades.ts";
import type { Gradable } from "../grading.ts";
import { balanceOf, type Criterion } from "./scoring.ts";
import { scoreOf } from "./ticks.ts";

interface TickTotalProps {
  item: Gradable;
  criteria: Criterion[];
  draft: Draft;
  /** Someone has changed the criteria since the answer before this one. */
  areNew: boolean;
}

function totalOf({ item, criteria, draft }: TickTotalProps): string {
  const { sum, points } = scoreOf(draft, item, criteria);
  const maximum = item.worth;
  if (draft.ticks || (item.points === null && !draft.points)) {
    return sum === points
      ? outOf(points, maximum)
      : t`${{ points: number(points) }} of ${plural(maximum, { one: "# point", other: "# points" })}, though the sum is ${{ sum: number(sum) }}`;
  }
  const given = authorsNumber(draft.points);
  return draft.points
    ? t`It was given ${{ points: given === undefined ? draft.points : number(given) }} of ${plural(maximum, { one: "# point", other: "# points" })} without the criteria. A tick replaces that.`
    : t`Nothing is ticked, so it keeps the points that it has.`;
}

export function TickTotal(props: TickTotalProps) {
  const balance = balanceOf(props.criteria, props.item.worth);
  return (
    <div className="stack tight">
      <p role="status">
        <strong>{totalOf(props)}</strong> {props.areNew && <span>{t`The criteria have just been changed.`}</span>}
      </p>
      {balance && <p className="muted small">{balance}</p>}
    </div>
  );
}
