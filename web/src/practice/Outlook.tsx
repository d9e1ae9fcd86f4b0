import type { Schemas } from "../api/client.ts";
import { count } from "../text/count.ts";
import { Badge } from "../ui/Badge.tsx";

type Exam = Schemas["ExamOutlook"];

export function examIn({ daysLeft }: Exam): string {
  return `Exam ${["today", "tomorrow"][daysLeft] ?? `in ${count(daysLeft, "day")}`}`;
}

export function TrackBadge({ exam: { onTrack } }: { exam: Exam }) {
  return <Badge tone={onTrack ? "success" : "warning"}>{onTrack ? "On track" : "Behind"}</Badge>;
}
