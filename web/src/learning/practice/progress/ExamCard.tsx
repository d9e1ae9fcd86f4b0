import { t } from "@lingui/core/macro";
import { useState } from "react";
import { Ring } from "../../../platform/charts/Ring.tsx";
import { percent } from "../../../platform/language/format.ts";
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
              {t`With each day’s work done, you should recall ${{ percent: percent(exam.predicted) }} on ${{ date: dayAndMonth(startOf(exam.date)) }}.`}{" "}
              {t`Your target is ${{ percent: percent(exam.target) }}.`}
            </p>
            <p className="muted">{t`If you stopped now: ${{ percent: percent(exam.predictedWithoutStudy) }}.`}</p>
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
