import { Bar } from "../../../platform/charts/Bar.tsx";
import { count } from "../../../platform/text/count.ts";
import { Card } from "../../../platform/ui/Card.tsx";
import type { Progress } from "../practice.ts";

function cost({ minutesPerDay: minutes, mostMinutes }: Progress["efforts"][number]): string {
  if (typeof minutes !== "number") return "Out of reach";
  if (minutes === 0) return "No more work";
  return `${count(minutes, "minute")} a day, up to ${mostMinutes}`;
}

export function EffortCard({ progress: { efforts, exam, secondsPerAnswer } }: { progress: Progress }) {
  const most = Math.max(1, ...efforts.map(({ minutesPerDay }) => minutesPerDay ?? 0));
  const pace = secondsPerAnswer
    ? `The average day and the busiest, with no daily limit, at your pace of ${count(secondsPerAnswer, "second")} an answer.`
    : "The average day and the busiest, with no daily limit, at 15 seconds an answer until your own pace is known.";
  return (
    <Card title="What a target takes" description={pace}>
      <ul className="efforts small">
        {efforts.map(({ target, ...effort }) => (
          <li key={target} aria-current={target === exam?.target}>
            <span>{target === exam?.target ? `${target}%, yours` : `${target}%`}</span>
            <Bar share={(effort.minutesPerDay ?? 0) / most} />
            <span>{cost({ target, ...effort })}</span>
          </li>
        ))}
      </ul>
    </Card>
  );
}
