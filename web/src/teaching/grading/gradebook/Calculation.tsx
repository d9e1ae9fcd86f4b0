import { t } from "@lingui/core/macro";
import { Trans } from "@lingui/react/macro";
import type { ReactNode } from "react";
import { each } from "../../../bank/questions/shared/lists.ts";
import type { Schemas } from "../../../platform/api/client.ts";
import { Badge } from "../../../platform/ui/Badge.tsx";
import { outOf, rangeOf } from "../Points.tsx";
import { CourseGradeText } from "./CourseGradeText.tsx";
import { STANDINGS, shareOf } from "./gradebook.ts";
import "./gradebook.css";

export type Result = Schemas["CalculatedResult"];
type Category = Schemas["CalculatedCategory"];

interface CalculationProps {
  calculation: Schemas["CourseCalculation"];
  /** What staff can do about a result. */
  action?(result: Result): ReactNode;
}

function ruleOf({ weight, dropLowest, percent }: Category, counting: Category[]): string {
  if (percent === null) return t`Nothing in it counts yet, so it is left out.`;
  const share = shareOf(weight, counting);
  if (dropLowest === 0) return t`It makes ${share} of the grade.`;
  return dropLowest === 1
    ? t`It makes ${share} of the grade, after its lowest result is dropped.`
    : t`It makes ${share} of the grade, after its ${dropLowest} lowest results are dropped.`;
}

function ResultRow({ result, action }: { result: Result; action: CalculationProps["action"] }) {
  const { title, resit, standing, total, maximum, percent, hasLatePenalty, dropped } = result;
  return (
    <tr>
      <th scope="row">
        <bdi>{title}</bdi> {resit !== null && <Badge tone="accent">{t`Resit`}</Badge>}{" "}
        {hasLatePenalty && <Badge tone="warning">{t`Late`}</Badge>} {dropped && <Badge>{t`Dropped`}</Badge>}
        <span className="sheet-note">{total === null ? STANDINGS[standing] : outOf(total, maximum)}</span>
      </th>
      <td className={dropped || percent === null ? "muted" : undefined}>
        {percent === null ? t`Left out` : dropped ? <s>{percent}%</s> : `${percent}%`}
      </td>
      {action && <td className="calculation-action">{action(result)}</td>}
    </tr>
  );
}

export function Calculation({ calculation: { course, scale, categories }, action }: CalculationProps) {
  const counting = categories.filter(({ percent }) => percent !== null);
  const terms = counting.map(({ weight, percent }) => `${shareOf(weight, counting)} of ${percent}%`);
  return (
    <div className="stack">
      <div className="stack tight">
        <p className="outcome-grade">
          <CourseGradeText grade={course} scale={scale} />{" "}
          {course && rangeOf(scale) && (
            <span className="sheet-note">
              <Trans>On a scale of {{ scale: rangeOf(scale) }}</Trans>
            </span>
          )}
        </p>
        {course && (
          <p className="small">
            {terms.join(" + ")} = <strong>{course.percent}%</strong>
          </p>
        )}
        {course && scale.kind === "linear" && (
          <p className="muted small">
            <Trans>
              The grade runs evenly from {{ min: scale.min }} at 0% to {{ max: scale.max }} at{" "}
              {{ bestAt: scale.bestAt ?? 100 }}%, and {{ passMark: scale.passMark }} passes.
            </Trans>
          </p>
        )}
      </div>
      {categories.map((category) => (
        <table key={category.name} className="calculation" aria-label={category.name}>
          <thead>
            <tr>
              <th scope="col">
                <bdi>{category.name}</bdi> <span className="sheet-note">{ruleOf(category, counting)}</span>
              </th>
              <td>{category.percent !== null && `${category.percent}%`}</td>
              {action && <td className="calculation-action" />}
            </tr>
          </thead>
          <tbody>
            {each(category.results, (result) => (
              <ResultRow result={result} action={action} />
            ))}
          </tbody>
        </table>
      ))}
      <p className="muted small">{t`Percentages are cut to two decimals here. The grade is made from the exact ones.`}</p>
    </div>
  );
}
