import { plural, t } from "@lingui/core/macro";
import { Trans } from "@lingui/react/macro";
import { useQuery } from "@tanstack/react-query";
import { Link } from "wouter";
import { decimal, Figure } from "../../bank/pools/statistics/Figure.tsx";
import { FiguresExplained, QuestionFigures } from "../../bank/pools/statistics/QuestionFigures.tsx";
import { api, byId, reply, type Schemas } from "../../platform/api/client.ts";
import { ColumnChart } from "../../platform/charts/ColumnChart.tsx";
import { number, percent } from "../../platform/language/format.ts";
import { Excerpt } from "../../platform/text/Excerpt.tsx";
import { Badge } from "../../platform/ui/Badge.tsx";
import { Card } from "../../platform/ui/Card.tsx";
import { EmptyState } from "../../platform/ui/EmptyState.tsx";
import { List } from "../../platform/ui/List.tsx";
import { Loaded } from "../../platform/ui/Loaded.tsx";
import { Notice } from "../../platform/ui/Notice.tsx";
import { ShowMore } from "../../platform/ui/ShowMore.tsx";
import { gradingAddress } from "../evaluations/evaluations.ts";
import { ofMaximum } from "./figures.ts";
import { type Evaluation, gradingKey, itemOf } from "./grading.ts";
import { RegradeButton } from "./regrade/RegradeButton.tsx";

type Statistics = Schemas["Statistics"];

export default function StatisticsTab({ evaluation }: { evaluation: Evaluation }) {
  const query = useQuery({
    queryKey: gradingKey(evaluation.id, "statistics"),
    queryFn: () => reply(api.GET("/app/api/evaluations/{id}/statistics", byId(evaluation.id))),
  });
  return (
    <Loaded query={query}>
      {(statistics) =>
        statistics.students === 0 ? (
          <Card>
            <EmptyState icon="cards" title={t`No statistics yet`}>
              {t`They count the attempts that have ended and are wholly graded.`}
            </EmptyState>
          </Card>
        ) : (
          <>
            <Suspects evaluation={evaluation} questions={statistics.questions} />
            <Overall statistics={statistics} maximum={evaluation.maximum} />
            <Questions evaluation={evaluation} questions={statistics.questions} />
          </>
        )
      }
    </Loaded>
  );
}

interface QuestionsProps {
  evaluation: Evaluation;
  questions: Statistics["questions"];
}

function Suspects({ evaluation, questions }: QuestionsProps) {
  return questions.map((question) => {
    const { item, number } = itemOf(evaluation, question.itemId);
    if (question.likelyKey === null || item?.neutralised) return null;
    return (
      <Notice key={question.id} tone="warning">
        <div className="heading-row">
          <p>
            <strong>{t`The key of question ${number} may be wrong.`}</strong>{" "}
            <Trans>
              Most of the stronger students picked “
              <Excerpt of={{ excerpt: question.likelyKey, format: question.format }} />
              ”.
            </Trans>
          </p>
          <RegradeButton evaluation={evaluation} question={question} />
        </div>
      </Notice>
    );
  });
}

function Overall({ statistics, maximum }: { statistics: Statistics; maximum: number }) {
  const { students, passed, mean, median, standardDeviation, alpha, histogram } = statistics;
  const columns = histogram.map((many, tenth) => ({
    label: `${10 * tenth}–${percent(10 * tenth + 10)}`,
    values: [many],
  }));
  const leftOut = t`Absent students and attempts that wait for a grader are left out.`;
  const range = columns[histogram.indexOf(Math.max(...histogram))]?.label ?? "";
  return (
    <Card
      title={t`${{ passed: number(passed) }} of ${plural({ count: students }, { one: "# student", other: "# students" })} passed`}
      description={students < 10 ? `${leftOut} ${t`With so few, the figures are largely chance.`}` : leftOut}
    >
      <dl className="figures">
        <Figure name={t`Mean`} value={decimal(mean)} unit={ofMaximum(maximum)}>
          {t`The average total.`}
        </Figure>
        <Figure name={t`Median`} value={decimal(median)} unit={ofMaximum(maximum)}>
          {t`Half did better, and half worse.`}
        </Figure>
        <Figure name={t`Spread`} value={decimal(standardDeviation)} unit={t`points`}>
          {t`How far a total typically lies from the mean: the standard deviation.`}
        </Figure>
        <Figure name={t`Cronbach’s alpha`} value={decimal(alpha)}>
          {t`How well the questions agree on who is strong, up to 1. From about 0.7, they agree well.`}
        </Figure>
      </dl>
      <h3>{t`Students by their share of the points`}</h3>
      <ColumnChart
        summary={t`A histogram of ${plural({ count: students }, { one: "# total", other: "# totals" })}. The largest group has ${range} of the points.`}
        across={t`Share of the points`}
        series={[t`Students`]}
        columns={columns}
      />
    </Card>
  );
}

function Questions({ evaluation, questions }: QuestionsProps) {
  function row(question: Statistics["questions"][number]) {
    const { item, number } = itemOf(evaluation, question.itemId);
    return (
      <li key={question.id} className="stack">
        <div className="heading-row">
          <div className="cluster">
            <h3>
              <Link href={gradingAddress(evaluation.id, question.id)}>
                {number}. <Excerpt of={question} />
              </Link>
            </h3>
            {item?.neutralised && <Badge>{t`Neutralised`}</Badge>}
          </div>
          <RegradeButton evaluation={evaluation} question={question} />
        </div>
        <QuestionFigures figures={question} />
      </li>
    );
  }
  return (
    <Card title={t`Questions`} description={<FiguresExplained />}>
      <ShowMore items={questions} first={50}>
        {(shown) => <List>{shown.map(row)}</List>}
      </ShowMore>
    </Card>
  );
}
