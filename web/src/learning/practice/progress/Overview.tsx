import { plural, t } from "@lingui/core/macro";
import { ColumnChart } from "../../../platform/charts/ColumnChart.tsx";
import { LineChart } from "../../../platform/charts/LineChart.tsx";
import { percent } from "../../../platform/language/format.ts";
import { dayAndMonth, startOf } from "../../../platform/text/time.ts";
import { Card } from "../../../platform/ui/Card.tsx";
import { type Progress, sizeOf } from "../practice.ts";
import { AdviceCard } from "./AdviceCard.tsx";
import { EffortCard } from "./EffortCard.tsx";
import { ExamCard } from "./ExamCard.tsx";
import { MasteryCard } from "./MasteryCard.tsx";
import { TodayCard } from "./TodayCard.tsx";
import "./progress.css";

export function Overview({ progress }: { progress: Progress }) {
  return (
    <>
      <div className="columns progress-pair">
        <TodayCard progress={progress} />
        <ExamCard progress={progress} />
      </div>
      {progress.efforts.length > 0 && (
        <div className="columns progress-pair">
          {progress.advice.length > 0 && <AdviceCard progress={progress} />}
          <EffortCard progress={progress} />
        </div>
      )}
      <div className="columns progress-pair">
        <ComingLoad progress={progress} />
        <Scores progress={progress} />
      </div>
      <MasteryCard progress={progress} />
    </>
  );
}

function ComingLoad({ progress: { load, isFitted } }: { progress: Progress }) {
  const summary = [
    plural({ count: load.length }, { one: "The work of the next # day.", other: "The work of the next # days." }),
    plural(
      { count: Math.max(0, ...load.map(sizeOf)) },
      { one: "The busiest has # question.", other: "The busiest has # questions." },
    ),
  ];
  return (
    <Card title={t`The days ahead`} description={t`If you do each day’s work.`}>
      <ColumnChart
        summary={summary.join(" ")}
        across={t`Day`}
        series={[t`Reviews`, t({ message: "New", context: "questions" })]}
        columns={load.map((day) => ({ label: dayAndMonth(startOf(day.day)), values: [day.reviews, day.new] }))}
      />
      {isFitted && (
        <p className="muted small">{t`This schedule is your own: it is fitted to how you have remembered so far.`}</p>
      )}
    </Card>
  );
}

function Scores({ progress: { scores, exam } }: { progress: Progress }) {
  const latest = scores.at(-1);
  if (!latest) return <Card title={t`Scores`} description={t`Finish a run, and its score starts a chart here.`} />;
  const [first, last] = [percent(scores[0]?.percent ?? 0), percent(latest.percent)];
  const best = percent(Math.max(...scores.map((score) => score.percent)));
  return (
    <Card title={t`Scores`} description={t`Latest ${last}, best ${best}.`}>
      <LineChart
        summary={plural(
          { count: scores.length },
          {
            one: `Your latest # score, from ${first} to ${last}.`,
            other: `Your latest # scores, from ${first} to ${last}.`,
          },
        )}
        across={t`Day`}
        name={t`Score`}
        points={scores.map(({ takenAt, percent }) => ({ label: dayAndMonth(new Date(takenAt)), value: percent }))}
        target={exam?.target}
      />
    </Card>
  );
}
