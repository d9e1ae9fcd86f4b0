import { t } from "@lingui/core/macro";
import type { ReactNode } from "react";
import { Captioned } from "../../bank/questions/shared/Verdict.tsx";
import { Badge } from "../../platform/ui/Badge.tsx";
import { gradeText, outOf } from "./figures.ts";
import type { Outcome, Reviewed } from "./grading.ts";
import { AppliedCriteria } from "./rubric/AppliedCriteria.tsx";

type Scored = Pick<Reviewed, "points" | "worth" | "marking"> & Partial<Pick<Reviewed, "bonus" | "neutralised">>;

export function PointsBadge({ item: { points, worth, bonus, neutralised, marking } }: { item: Scored }) {
  if (neutralised) return <Badge>{t`Neutralised: it does not count`}</Badge>;
  if (points === null) return <Badge tone="warning">{t`Not graded yet`}</Badge>;
  return (
    <>
      <Badge tone={points >= worth ? "success" : points > 0 ? "warning" : "danger"}>{outOf(points, worth)}</Badge>
      {bonus && <Badge tone="accent">{t`Bonus`}</Badge>}
      {marking && marking.computed !== null && marking.given !== null && <Badge>{t`Overridden`}</Badge>}
    </>
  );
}

/** What a grader said of an answer: the criteria that applied, and their own words. */
export function Comment({ item: { comment, criteria } }: { item: Pick<Reviewed, "comment" | "criteria"> }) {
  return (
    <>
      {criteria && (
        <Captioned caption={t`Criteria that applied`}>
          <AppliedCriteria applied={criteria} />
        </Captioned>
      )}
      {comment && (
        <Captioned caption={t`Grader’s comment`}>
          <p className="remark as-typed">{comment}</p>
        </Captioned>
      )}
    </>
  );
}

/** The foot of one part: its points, unless they count for nothing, and what may be done about them. */
export function PartPoints({ item, part, children }: { item: Reviewed; part: number; children: ReactNode }) {
  const own = item.parts[part];
  const isGradedWhole = own?.points === null && item.points !== null;
  return (
    <div className="part-points">
      {own && !item.neutralised && !isGradedWhole && (
        <div className="cluster">
          <PointsBadge item={own} />
        </div>
      )}
      {children}
    </div>
  );
}

export function GradeText({ outcome: { grade, ungraded, provisional } }: { outcome: Outcome }) {
  if (!grade) return <span className="muted">{ungraded > 0 ? t`Not graded` : t`No grade`}</span>;
  return (
    <span className="grade">
      <bdi>{gradeText(grade.text, grade.isPercent)}</bdi> {!grade.passed && <Badge tone="danger">{t`Fail`}</Badge>}{" "}
      {provisional && <Badge tone="warning">{t`So far`}</Badge>}
    </span>
  );
}
