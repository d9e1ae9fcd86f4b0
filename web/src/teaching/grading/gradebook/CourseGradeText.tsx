import { t } from "@lingui/core/macro";
import type { Schemas } from "../../../platform/api/client.ts";
import { Badge } from "../../../platform/ui/Badge.tsx";
import { gradeText } from "../figures.ts";
import "../grading.css";

export function CourseGradeText({ grade, scale }: { grade: Schemas["CourseGrade"] | null; scale: Schemas["Scale"] }) {
  if (!grade) return <span className="muted">{t({ message: "None yet", context: "grade" })}</span>;
  return (
    <span className="grade">
      <bdi>{gradeText(grade.text, scale.kind === "percent")}</bdi>{" "}
      {!grade.passed && <Badge tone="danger">{t`Fail`}</Badge>}
    </span>
  );
}
