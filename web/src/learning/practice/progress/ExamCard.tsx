import { t } from "@lingui/core/macro";
import { Trans } from "@lingui/react/macro";
import { useState } from "react";
import { Ring } from "../../../platform/charts/Ring.tsx";
import { dayAndMonth, startOf } from "../../../platform/text/time.ts";
import { Button } from "../../../platform/ui/Button.tsx";
import { Card } from "../../../platform/ui/Card.tsx";
import { examIn, TrackBadge } from "../Outlook.tsx";
import type { Progress } from "../practice.ts";
import { PlanDialog } from "./PlanDialog.tsx";

export function ExamCard({ progress }: { progress: Progress }) {
  const [isOpen, setOpen] = useState(false);
  const { exam } = progress;
  return (
    <Card title={exam ? examIn(exam) : t`No exam ahead`}>
      {exam ? (
        <div className="beside-ring">
          <Ring
            label={t`Predicted`}
            value={exam.predicted}
            target={exam.target}
            tone={exam.onTrack ? "success" : "warning"}
          />
          <div className="stack tight small">
            <p>
              <TrackBadge exam={exam} />
            </p>
            <p>
              <Trans>
                With each day’s work done, you should recall {{ predicted: exam.predicted }}% on{" "}
                {{ date: dayAndMonth(startOf(exam.date)) }}. Your target is {{ target: exam.target }}%.
              </Trans>
            </p>
            <p className="muted">
              <Trans>If you stopped now: {{ predictedWithoutStudy: exam.predictedWithoutStudy }}%.</Trans>
            </p>
          </div>
        </div>
      ) : (
        <p className="muted small">
          {t`Give the date of your exam. You then get the least work that reaches your target on that day, and see here whether you are on track.`}
        </p>
      )}
      <div className="cluster">
        <Button onClick={() => setOpen(true)}>{exam ? t`Change the plan` : t`Set an exam date`}</Button>
      </div>
      {isOpen && <PlanDialog progress={progress} onClose={() => setOpen(false)} />}
    </Card>
  );
}
