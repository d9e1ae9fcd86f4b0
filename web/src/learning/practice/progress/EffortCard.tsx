import { plural, t } from "@lingui/core/macro";
import { Bar } from "../../../platform/charts/Bar.tsx";
import { number, percent } from "../../../platform/language/format.ts";
import { Card } from "../../../platform/ui/Card.tsx";
import type { Progress } from "../practice.ts";

function cost({ minutesPerDay: minutes, mostMinutes }: Progress["efforts"][number]): string {
  if (typeof minutes !== "number") return t`Out of reach`;
  if (minutes === 0) return mostMinutes ? t`Under a minute a day` : t`No more work`;
  const most = number(mostMinutes ?? minutes);
  return plural({ count: minutes }, { one: `# minute a day, up to ${most}`, other: `# minutes a day, up to ${most}` });
}

export function EffortCard({ progress: { efforts, exam, secondsPerAnswer } }: { progress: Progress }) {
  const most = Math.max(1, ...efforts.map(({ minutesPerDay }) => minutesPerDay ?? 0));
  const pace = secondsPerAnswer
    ? plural(
        { count: secondsPerAnswer },
        {
          one: "The average day and the busiest, with no daily limit, at your pace of # second an answer.",
          other: "The average day and the busiest, with no daily limit, at your pace of # seconds an answer.",
        },
      )
    : t`The average day and the busiest, with no daily limit, at 15 seconds an answer until your own pace is known.`;
  return (
    <Card title={t`What a target takes`} description={pace}>
      <ul className="efforts small">
        {efforts.map(({ target, ...effort }) => (
          <li key={target} aria-current={target === exam?.target}>
            <span>{target === exam?.target ? t`${{ target: percent(target) }}, yours` : percent(target)}</span>
            <Bar share={(effort.minutesPerDay ?? 0) / most} />
            <span>{cost({ target, ...effort })}</span>
          </li>
        ))}
      </ul>
    </Card>
  );
}
