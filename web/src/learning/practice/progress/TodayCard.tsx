import { plural, t } from "@lingui/core/macro";
import { Bar } from "../../../platform/charts/Bar.tsx";
import { Button, LinkButton } from "../../../platform/ui/Button.tsx";
import { Card } from "../../../platform/ui/Card.tsx";
import { aboutMinutes, inWords, nothingLeft, type Progress, practiceAddress, sizeOf, useStart } from "../practice.ts";

export function TodayCard({ progress }: { progress: Progress }) {
  const { poolId, today, doneToday, minutesLeft, load } = progress;
  const start = useStart();
  const left = sizeOf(today);
  const tomorrow = load[1] && inWords(load[1]);
  return (
    <Card title={t`Today`}>
      <div className="stack tight">
        <p className="headline">
          {left > 0
            ? plural({ count: left }, { one: "# question to go", other: "# questions to go" })
            : nothingLeft(progress)}
        </p>
        <p className="muted small">{inWords(today) || (tomorrow && t`Tomorrow: ${{ work: tomorrow }}`)}</p>
        {minutesLeft > 0 && <p className="muted small">{aboutMinutes(minutesLeft)}</p>}
      </div>
      <div className="stack tight">
        <Bar share={left > 0 ? doneToday / (doneToday + left) : 1} tone={left > 0 ? "accent" : "success"} />
        <p className="muted small">
          {plural({ count: doneToday }, { one: "# question answered today", other: "# questions answered today" })}
        </p>
      </div>
      <div className="cluster">
        {left > 0 ? (
          <Button
            variant="primary"
            icon="play"
            busy={start.isPending}
            onClick={() => start.mutate({ poolId, mode: "due" })}
          >
            {t`Start today’s work`}
          </Button>
        ) : (
          <LinkButton href={practiceAddress(poolId)}>{t`Practise more`}</LinkButton>
        )}
      </div>
    </Card>
  );
}
