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
    <Card title={exam ? examIn(exam) : "No exam ahead"}>
      {exam ? (
        <div className="beside-ring">
          <Ring
            label="Predicted"
            value={exam.predicted}
            target={exam.target}
            tone={exam.onTrack ? "success" : "warning"}
          />
          <div className="stack tight small">
            <p>
              <TrackBadge exam={exam} />
            </p>
            <p>
              With each day’s work done, you should recall {exam.predicted}% on {dayAndMonth(startOf(exam.date))}. Your
              target is {exam.target}%.
            </p>
            <p className="muted">If you stopped now: {exam.predictedWithoutStudy}%.</p>
          </div>
        </div>
      ) : (
        <p className="muted small">
          Give the date of your exam. You then get the least work that reaches your target on that day, and see here
          whether you are on track.
        </p>
      )}
      <div className="cluster">
        <Button onClick={() => setOpen(true)}>{exam ? "Change the plan" : "Set an exam date"}</Button>
      </div>
      {isOpen && <PlanDialog progress={progress} onClose={() => setOpen(false)} />}
    </Card>
  );
}
