import { Link, useSearchParams } from "wouter";
import { kindOf } from "../../bank/questions/registry.ts";
import { count } from "../../platform/text/count.ts";
import { Excerpt } from "../../platform/text/Excerpt.tsx";
import { Badge } from "../../platform/ui/Badge.tsx";
import { LinkButton } from "../../platform/ui/Button.tsx";
import { Card } from "../../platform/ui/Card.tsx";
import { EmptyState } from "../../platform/ui/EmptyState.tsx";
import { List, Row } from "../../platform/ui/List.tsx";
import { Loaded } from "../../platform/ui/Loaded.tsx";
import { ShowMore } from "../../platform/ui/ShowMore.tsx";
import { gradingAddress, mayGrade } from "../evaluations/evaluations.ts";
import { type Evaluation, itemOf, type Task, useResults } from "./grading.ts";
import { Pile } from "./pile/Pile.tsx";
import { RegradeButton } from "./regrade/RegradeButton.tsx";
import "./grading.css";

/** The questions and what is left to grade, or with `?question=` the answers to one of them. */
export default function GradingTab({ evaluation }: { evaluation: Evaluation }) {
  const chosen = Number(useSearchParams()[0].get("question"));
  return (
    <Loaded query={useResults(evaluation.id)}>
      {({ questions }) => {
        const task = questions.find(({ id }) => id === chosen);
        const next = questions.find(({ id, ungraded }) => id !== chosen && ungraded > 0);
        if (task) return <Pile key={task.id} evaluation={evaluation} task={task} next={next} />;
        return <Tasks evaluation={evaluation} tasks={questions} next={next} />;
      }}
    </Loaded>
  );
}

function Tasks({ evaluation, tasks, next }: { evaluation: Evaluation; tasks: Task[]; next: Task | undefined }) {
  if (tasks.length === 0) {
    return (
      <Card>
        <EmptyState icon="cards" title="Nothing to grade yet">
          Answers come here as attempts end. Open answers wait for you, and the key grades the rest.
        </EmptyState>
      </Card>
    );
  }
  const waiting = tasks.reduce((sum, { ungraded }) => sum + ungraded, 0);
  const start = next && (
    <LinkButton variant="primary" href={gradingAddress(evaluation.id, next.id)}>
      Start grading
    </LinkButton>
  );
  return (
    <Card
      title={waiting > 0 ? `${count(waiting, "answer")} to grade` : "Everything is graded"}
      description={
        mayGrade(evaluation)
          ? "You see one question at a time, without names."
          : "The results are released, so only an owner of the course can change them."
      }
      action={start}
    >
      <ShowMore items={tasks} first={100}>
        {(shown) => (
          <List>
            {shown.map((task) => (
              <TaskRow key={task.id} evaluation={evaluation} task={task} />
            ))}
          </List>
        )}
      </ShowMore>
    </Card>
  );
}

function TaskRow({ evaluation, task }: { evaluation: Evaluation; task: Task }) {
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
          {task.ungraded > 0 && <Badge tone="warning">{task.ungraded} to grade</Badge>}
          {item?.neutralised && <Badge>Neutralised</Badge>}
        </>
      }
      actions={<RegradeButton evaluation={evaluation} question={task} />}
    >
      <span>{kindOf(task.type).name}</span>
      {item && <span>{count(item.points, item.bonus ? "bonus point" : "point")}</span>}
      <span>{count(task.answers, "answer")}</span>
      {item?.draw && <span>Drawn from {item.draw.name}</span>}
    </Row>
  );
}
