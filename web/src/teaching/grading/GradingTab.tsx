import { plural, t } from "@lingui/core/macro";
import { Trans } from "@lingui/react/macro";
import { Link, useSearchParams } from "wouter";
import { kindOf } from "../../bank/questions/registry.ts";
import { useMe } from "../../identity/account/session.ts";
import { andList } from "../../platform/language/format.ts";
import { Excerpt } from "../../platform/text/Excerpt.tsx";
import { Badge } from "../../platform/ui/Badge.tsx";
import { LinkButton } from "../../platform/ui/Button.tsx";
import { Card } from "../../platform/ui/Card.tsx";
import { EmptyState } from "../../platform/ui/EmptyState.tsx";
import { List, Row } from "../../platform/ui/List.tsx";
import { Loaded } from "../../platform/ui/Loaded.tsx";
import { ShowMore } from "../../platform/ui/ShowMore.tsx";
import { gradingAddress, mayGrade, resultsAddress } from "../evaluations/evaluations.ts";
import { type Evaluation, itemOf, type Task, useResults } from "./grading.ts";
import { OpenFlags } from "./pile/Flags.tsx";
import { GiveButton } from "./pile/GiveButton.tsx";
import { isTeam, type Overview, useOverview } from "./pile/marking.ts";
import { Pile } from "./pile/Pile.tsx";
import { GradingProgress } from "./progress/GradingProgress.tsx";
import { RegradeButton } from "./regrade/RegradeButton.tsx";
import { WrongAnswersButton } from "./wrong/WrongAnswersButton.tsx";
import "./grading.css";

/** The questions and what is left to grade, or with `?question=` the answers to one of them. */
export default function GradingTab({ evaluation }: { evaluation: Evaluation }) {
  const [results, overview] = [useResults(evaluation.id), useOverview(evaluation.id)];
  return (
    <Loaded query={results}>
      {({ questions }) => (
        <Loaded query={overview}>{(overview) => <Grading {...{ evaluation, overview }} tasks={questions} />}</Loaded>
      )}
    </Loaded>
  );
}

interface GradingProps {
  evaluation: Evaluation;
  overview: Overview;
  tasks: Task[];
}

const byHand = ({ questions }: Overview, task: Task) => questions.find(({ id }) => id === task.id);

function Grading({ evaluation, overview, tasks }: GradingProps) {
  const chosen = Number(useSearchParams()[0].get("question"));
  const me = useMe().id;
  const isForMe = (givenTo: number[] = []) => givenTo.length === 0 || givenTo.includes(me);
  const task = tasks.find(({ id }) => id === chosen);
  const next = tasks.find((other) => other !== task && other.ungraded > 0 && isForMe(byHand(overview, other)?.givenTo));
  const numberOf = (taskId: number) => itemOf(evaluation, tasks.find(({ id }) => id === taskId)?.itemId ?? 0).number;
  if (!task) {
    return (
      <div className="stack">
        <OpenFlags evaluationId={evaluation.id} {...{ overview, numberOf }} />
        <Tasks {...{ evaluation, overview, tasks, next }} />
        {overview.role === "owner" && isTeam(overview) && <GradingProgress evaluationId={evaluation.id} />}
      </div>
    );
  }
  const onward = (
    <LinkButton href={next ? gradingAddress(evaluation.id, next.id) : resultsAddress(evaluation.id)}>
      {next ? t`Grade the next question` : t`See the results`}
    </LinkButton>
  );
  return (
    <Pile
      key={task.id}
      question={{ id: evaluation.id, itemId: task.id }}
      number={numberOf(task.id)}
      allQuestions={gradingAddress(evaluation.id)}
      mayGrade={mayGrade(evaluation)}
      tools={<RegradeButton evaluation={evaluation} question={task} />}
      {...{ overview, onward }}
    />
  );
}

function Tasks({ evaluation, overview, tasks, next }: GradingProps & { next: Task | undefined }) {
  if (tasks.length === 0) {
    return (
      <Card>
        <EmptyState icon="cards" title={t`Nothing to grade yet`}>
          {t`Answers come here as attempts end. Open answers wait for you, and the key grades the rest.`}
        </EmptyState>
      </Card>
    );
  }
  const waiting = tasks.reduce((sum, { ungraded }) => sum + ungraded, 0);
  const start = next && (
    <LinkButton variant="primary" href={gradingAddress(evaluation.id, next.id)}>
      {t`Start grading`}
    </LinkButton>
  );
  return (
    <Card
      title={
        waiting > 0
          ? plural({ count: waiting }, { one: "# answer to grade", other: "# answers to grade" })
          : t`Everything is graded`
      }
      description={
        mayGrade(evaluation)
          ? t`You see one question at a time, without names.`
          : t`The results are released, so only an owner of the course can change them.`
      }
      action={start}
    >
      <ShowMore items={tasks} first={100}>
        {(shown) => (
          <List>
            {shown.map((task) => (
              <TaskRow key={task.id} {...{ evaluation, overview, task }} />
            ))}
          </List>
        )}
      </ShowMore>
    </Card>
  );
}

function TaskRow({ evaluation, overview, task }: Omit<GradingProps, "tasks"> & { task: Task }) {
  const { role, markers } = overview;
  const question = byHand(overview, task);
  const givenTo = markers.filter(({ id }) => question?.givenTo.includes(id)).map(({ name }) => name);
  const { item, number } = itemOf(evaluation, task.itemId);
  return (
    <Row
      title={
        <Link href={gradingAddress(evaluation.id, task.id)}>
          {number}. <Excerpt of={task} />
        </Link>
      }
      badges={
        <>
          {task.ungraded > 0 && (
            <Badge tone="warning">{plural({ count: task.ungraded }, { one: "# to grade", other: "# to grade" })}</Badge>
          )}
          {item?.neutralised && <Badge>{t`Neutralised`}</Badge>}
        </>
      }
      actions={
        <>
          {question && role === "owner" && isTeam(overview) && (
            <GiveButton evaluationId={evaluation.id} {...{ question, markers }} />
          )}
          <WrongAnswersButton evaluation={evaluation} question={task} />
          <RegradeButton evaluation={evaluation} question={task} />
        </>
      }
    >
      <span>{kindOf(task.type).name}</span>
      {item && (
        <span>
          {item.bonus
            ? plural({ count: item.points }, { one: "# bonus point", other: "# bonus points" })
            : plural({ count: item.points }, { one: "# point", other: "# points" })}
        </span>
      )}
      <span>{plural({ count: task.answers }, { one: "# answer", other: "# answers" })}</span>
      {item?.draw && (
        <span>
          <Trans>Drawn from {{ name: item.draw.name }}</Trans>
        </span>
      )}
      {givenTo.length > 0 && <span>{t`Given to ${{ names: andList(givenTo) }}`}</span>}
    </Row>
  );
}
