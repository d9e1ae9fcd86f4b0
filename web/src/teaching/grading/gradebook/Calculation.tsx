import { plural, t } from "@lingui/core/macro";
import type { ReactNode } from "react";
import { each } from "../../../bank/questions/shared/lists.ts";
import type { Schemas } from "../../../platform/api/client.ts";
import { number, percent } from "../../../platform/language/format.ts";
import { Badge } from "../../../platform/ui/Badge.tsx";
import { outOf } from "../figures.ts";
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

function ruleOf({ weight, dropLowest, percent: earned }: Category, counting: Category[]): string {
  if (earned === null) return t`Nothing in it counts yet, so it is left out.`;
  const share = shareOf(weight, counting);
  if (dropLowest === 0) return t`It makes ${share} of the grade.`;
  return plural(
    { count: dropLowest },
    {
      one: `It makes ${share} of the grade, after its lowest result is dropped.`,
      other: `It makes ${share} of the grade, after its # lowest results are dropped.`,
    },
  );
}

function ResultRow({ result, action }: { result: Result; action: CalculationProps["action"] }) {
  const { title, resit, standing, total, maximum, percent: earned, hasLatePenalty, dropped } = result;
  return (
    <tr>
      <th scope="row">
        <bdi>{title}</bdi> {resit !== null && <Badge tone="accent">{t`Resit`}</Badge>}{" "}
        {hasLatePenalty && <Badge tone="warning">{t`Late`}</Badge>} {dropped && <Badge>{t`Dropped`}</Badge>}
        <span className="sheet-note">{total === null ? STANDINGS[standing] : outOf(total, maximum)}</span>
      </th>
      <td className={dropped || earned === null ? "muted" : undefined}>
        {earned === null ? (
          t({ message: "Left out", context: "result" })
        ) : dropped ? (
          <s>{percent(earned)}</s>
        ) : (
          percent(earned)
        )}
      </td>
      {action && <td className="calculation-action">{action(result)}</td>}
    </tr>
  );
}

export function Calculation({ calculation: { course, scale, categories }, action }: CalculationProps) {
  const counting = categories.filter((category) => category.percent !== null);
  const terms = counting.map(
    ({ weight, percent: earned }) => t`${{ share: shareOf(weight, counting) }} of ${{ percent: percent(earned ?? 0) }}`,
  );
  return (
    <div className="stack">
      <div className="stack tight">
        <p className="outcome-grade">
          <CourseGradeText grade={course} scale={scale} />{" "}
          {course && scale.kind === "linear" && (
            <span className="sheet-note">
              {t`On a scale of ${{ worst: number(scale.min) }} to ${{ best: number(scale.max) }}`}
            </span>
          )}
        </p>
        {course && (
          <p className="small">
            {terms.join(" + ")} = <strong>{percent(course.percent)}</strong>
          </p>
        )}
        {course && scale.kind === "linear" && (
          <p className="muted small">
            {t`The grade runs evenly from ${{ worst: number(scale.min) }} at 0% to ${{ best: number(scale.max) }} at ${{ percent: percent(scale.bestAt ?? 100) }}, and ${{ passMark: number(scale.passMark) }} passes.`}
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
              <td>{category.percent !== null && percent(category.percent)}</td>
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
