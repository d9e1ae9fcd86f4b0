import { Bar } from "../../../platform/charts/Bar.tsx";
import { count } from "../../../platform/text/count.ts";
import { Card } from "../../../platform/ui/Card.tsx";
import type { Progress } from "../practice.ts";

function cost(minutes: number | null | undefined): string {
  if (typeof minutes !== "number") return "Out of reach";
  return minutes === 0 ? "No more work" : `${count(minutes, "minute")} a day`;
}

export function EffortCard({ progress: { efforts, exam, secondsPerAnswer } }: { progress: Progress }) {
  const most = Math.max(1, ...efforts.map(({ minutesPerDay }) => minutesPerDay ?? 0));
  const pace = secondsPerAnswer
    ? `At your pace of about ${count(secondsPerAnswer, "second")} an answer, and within your limits.`
    : "At 15 seconds an answer until your own pace is known, and within your limits.";
  return (
    <Card title="What a target takes" description={pace}>
      <ul className="efforts small">
        {efforts.map(({ target, minutesPerDay }) => (
          <li key={target} aria-current={target === exam?.target}>
            <span>{target === exam?.target ? `${target}%, yours` : `${target}%`}</span>
            <Bar share={(minutesPerDay ?? 0) / most} />
            <span>{cost(minutesPerDay)}</span>
          </li>
        ))}
      </ul>
    </Card>
  );
}
