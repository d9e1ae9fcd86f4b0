import { plural, t } from "@lingui/core/macro";
import { Plural, Trans } from "@lingui/react/macro";
import { useQuery } from "@tanstack/react-query";
import { partLabel } from "../../../bank/questions/shared/letter.ts";
import { api, byId, reply, type Schemas } from "../../../platform/api/client.ts";
import { number } from "../../../platform/language/format.ts";
import { Excerpt } from "../../../platform/text/Excerpt.tsx";
import { Card } from "../../../platform/ui/Card.tsx";
import { Disclosure } from "../../../platform/ui/Disclosure.tsx";
import { List } from "../../../platform/ui/List.tsx";
import { Notice } from "../../../platform/ui/Notice.tsx";
import { Progress } from "../../../platform/ui/Progress.tsx";
import { ShowMore } from "../../../platform/ui/ShowMore.tsx";
import { type Column, Table } from "../../../platform/ui/Table.tsx";
import { gradingKey } from "../grading.ts";
import { comparison, type Question, rounded, signed } from "./comparison.ts";

const REFRESH_MS = 20_000;

const COLUMNS: Column<Schemas["GraderMean"]>[] = [
  { title: t`Grader`, cell: ({ name }) => name },
  { title: t({ message: "Graded", context: "number of answers" }), cell: ({ marked }) => number(marked) },
  { title: t`Mean`, cell: ({ mean }) => (mean === null ? "–" : rounded(mean)) },
  {
    title: t({ message: "Gap", context: "between graders" }),
    cell: ({ gap }) => (gap ? signed(gap) : <span className="muted">{t`Too few to compare`}</span>),
  },
];

/** For an owner. One who marks alone has the list of questions already, and sees nothing here. */
export function GradingProgress({ evaluationId }: { evaluationId: number }) {
  const { data, error } = useQuery({
    queryKey: gradingKey(evaluationId, "progress"),
    queryFn: () => reply(api.GET("/app/api/evaluations/{id}/grading-progress", byId(evaluationId))),
    refetchInterval: ({ state }) => state.data?.questions.some(({ marked, answers }) => marked < answers) && REFRESH_MS,
  });
  if (!data)
    return (
      error && (
        <Notice tone="danger">
          {t`The graders’ progress could not be loaded.`} {error.message}
        </Notice>
      )
    );
  const { questions, graders } = data;
  const isAlone = graders.length === 1 && Boolean(graders[0]?.isYou);
  if (questions.length === 0 || graders.length === 0 || isAlone) return null;
  return (
    <Card
      title={t`Progress and graders`}
      description={t`An answer counts for whoever graded it first, with the points that it has now.`}
    >
      <p className="row-facts small">
        {graders.map(({ id, name, marked }) => (
          <span key={id}>
            <Trans>
              <strong>{name}:</strong> <Plural value={{ count: marked }} one="# answer" other="# answers" />
            </Trans>
          </span>
        ))}
      </p>
      <ShowMore items={questions} first={20}>
        {(shown) => (
          <List>
            {shown.map((question) => (
              <QuestionRow key={`${question.id} ${question.part}`} question={question} />
            ))}
          </List>
        )}
      </ShowMore>
    </Card>
  );
}

function QuestionRow({ question }: { question: Question }) {
  const { itemNumber, part, answers, marked, graders, standsOut, worth } = question;
  const label = part === null ? `${itemNumber}` : `${itemNumber} (${partLabel(part)})`;
  const sentence = comparison(question);
  return (
    <li className="stack tight">
      <h3>
        {label}. <Excerpt of={question} />
      </h3>
      <Progress
        label={t`${{ graded: number(marked) }} of ${plural({ count: answers }, { one: "# answer", other: "# answers" })} graded`}
        share={marked / answers}
      />
      {sentence &&
        (standsOut === null ? <p className="muted small">{sentence}</p> : <Notice tone="warning">{sentence}</Notice>)}
      {graders.length > 0 && (
        <Disclosure summary={t`By grader`}>
          <Table
            label={t`Graders of question ${{ number: label }}`}
            columns={COLUMNS}
            rows={graders}
            keyOf={({ id }) => id}
          />
          <p className="muted small">
            <Trans>
              Means are out of <Plural value={{ count: worth }} one="# point" other="# points" />. A gap is a grader’s
              mean less that of the others, and after the ± comes how far chance could have moved it. It holds only if
              nobody picked which answers to grade.
            </Trans>
          </p>
        </Disclosure>
      )}
    </li>
  );
}
