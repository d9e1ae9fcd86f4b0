import { plural, t } from "@lingui/core/macro";
import type { Schemas } from "../../platform/api/client.ts";
import { Badge } from "../../platform/ui/Badge.tsx";

type Exam = Schemas["ExamOutlook"];

export function examIn({ daysLeft }: Exam): string {
  return `Exam ${["today", "tomorrow"][daysLeft] ?? t`in ${plural(daysLeft, { one: "# day", other: "# days" })}`}`;
}

export function TrackBadge({ exam: { onTrack } }: { exam: Exam }) {
  return <Badge tone={onTrack ? "success" : "warning"}>{onTrack ? t`On track` : t`Behind`}</Badge>;
}
