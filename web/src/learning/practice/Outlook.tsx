import type { Schemas } from "../../platform/api/client.ts";
import { count } from "../../platform/text/count.ts";
import { Badge } from "../../platform/ui/Badge.tsx";

type Exam = Schemas["ExamOutlook"];

export function examIn({ daysLeft }: Exam): string {
  return `Exam ${["today", "tomorrow"][daysLeft] ?? `in ${count(daysLeft, "day")}`}`;
}

export function TrackBadge({ exam: { onTrack } }: { exam: Exam }) {
  return <Badge tone={onTrack ? "success" : "warning"}>{onTrack ? "On track" : "Behind"}</Badge>;
}
