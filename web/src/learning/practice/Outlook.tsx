import { plural, t } from "@lingui/core/macro";
import type { Schemas } from "../../platform/api/client.ts";
import { Badge } from "../../platform/ui/Badge.tsx";

type Exam = Schemas["ExamOutlook"];

export function examIn({ daysLeft }: Exam): string {
  if (daysLeft === 0) return t`Exam today`;
  if (daysLeft === 1) return t`Exam tomorrow`;
  return plural({ count: daysLeft }, { one: "Exam in # day", other: "Exam in # days" });
}

export function TrackBadge({ exam: { onTrack } }: { exam: Exam }) {
  return <Badge tone={onTrack ? "success" : "warning"}>{onTrack ? t`On track` : t`Behind`}</Badge>;
}
