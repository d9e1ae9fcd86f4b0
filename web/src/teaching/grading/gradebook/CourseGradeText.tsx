import { t } from "@lingui/core/macro";
import type { Schemas } from "../../../platform/api/client.ts";
import { Badge } from "../../../platform/ui/Badge.tsx";
import "../grading.css";

/** As the server words it: rounding it again could make a fail look like a pass. */
export function CourseGradeText({ grade, scale }: { grade: Schemas["CourseGrade"] | null; scale: Schemas["Scale"] }) {
  if (!grade) return <span className="muted">{t`None yet`}</span>;
  return (
    <span className="grade">
      {grade.text}
      {scale.kind === "percent" && "%"} {!grade.passed && <Badge tone="danger">{t`Fail`}</Badge>}
    </span>
  );
}
