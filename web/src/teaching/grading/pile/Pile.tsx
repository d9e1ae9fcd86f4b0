import { useState } from "react";
import { Link } from "wouter";
import { Text, TextSettingsContext } from "../../../bank/questions/parts/Text.tsx";
import { Captioned } from "../../../bank/questions/parts/Verdict.tsx";
import { QuestionReview } from "../../../bank/questions/Question.tsx";
import type { Schemas } from "../../../platform/api/client.ts";
import { Bar } from "../../../platform/charts/Bar.tsx";
import { evaluationImages } from "../../../platform/text/addresses.ts";
import { Button, LinkButton } from "../../../platform/ui/Button.tsx";
import { Card } from "../../../platform/ui/Card.tsx";
import { Loaded } from "../../../platform/ui/Loaded.tsx";
import { Notice } from "../../../platform/ui/Notice.tsx";
import { gradingAddress, mayGrade, resultsAddress } from "../../evaluations/evaluations.ts";
import { GradeForm } from "../grade/GradeForm.tsx";
import { GradeHistory } from "../grade/GradeHistory.tsx";
import { type Evaluation, itemOf, type Reviewed, type Task } from "../grading.ts";
import { Comment, PointsBadge } from "../Points.tsx";
import { RegradeButton } from "../regrade/RegradeButton.tsx";
import { afterGrading, offered, waits } from "./order.ts";
import { usePile } from "./usePile.ts";

interface PileProps {
  evaluation: Evaluation;
  task: Task;
  /** Another question with answers that wait. */
  next: Task | undefined;
}

export function Pile({ evaluation, task, next }: PileProps) {
  const { query, put } = usePile(evaluation.id, task.id);
  return (
    <div className="stack">
      <div className="heading-row">
        <h2>Question {itemOf(evaluation, task.itemId).number}</h2>
        <div className="cluster">
          <RegradeButton evaluation={evaluation} question={task} />
          <LinkButton small href={gradingAddress(evaluation.id)}>
            All questions
          </LinkButton>
        </div>
      </div>
      <Loaded query={query}>
        {(pile) => <Answers {...{ evaluation, task, next, pile, put }} reload={query.refetch} />}
      </Loaded>
    </div>
  );
}

interface AnswersProps extends PileProps {
  pile: Schemas["Pile"];
  put(graded: Reviewed): Promise<void>;
  reload(): Promise<unknown>;
}

function Answers({ evaluation, next, pile, put, reload }: AnswersProps) {
  const { answers, content } = pile;
  // By its attempt and not its place, which moves when another student hands in.
  const [attemptId, setAttemptId] = useState((answers.find(waits) ?? answers[0])?.attemptId);
  const [comments, setComments] = useState(() => offered([], pile.comments));
  const position = answers.findIndex((answer) => answer.attemptId === attemptId);
  const answer = answers[position];
  const step = (by: number) => setAttemptId(answers.at((position + by) % answers.length)?.attemptId);

  if (!answer) {
    return (
      <Notice>
        That attempt has been reopened. <Link href={gradingAddress(evaluation.id)}>Go back to the questions</Link>
      </Notice>
    );
  }

  async function onSaved(graded: Reviewed) {
    await put(graded);
    const { comment: text, marking } = graded;
    setComments(offered(comments, [...(text ? [{ text, points: marking?.given ?? null }] : []), ...pile.comments]));
    if (marking?.given !== null) setAttemptId(afterGrading(answers, position)?.attemptId);
  }

  const text = { format: content.format, images: evaluationImages(evaluation.id) };
  const graded = answers.filter((answer) => !waits(answer)).length;
  const isOpen = content.type === "open";
  return (
    <div className="pile">
      <Card>
        <div className="heading-row">
          <div className="cluster" role="status">
            <h3>
              Answer {position + 1} of {answers.length}
            </h3>
            <PointsBadge item={answer} />
          </div>
          <div className="cluster">
            <Button small icon="up" onClick={() => step(-1)}>
              Previous
            </Button>
            <Button small icon="down" onClick={() => step(1)}>
              Next
            </Button>
          </div>
        </div>
        <QuestionReview
          {...text}
          shown={answer.shown}
          answer={answer.answer}
          parts={answer.solution?.parts}
          answerKey={isOpen ? [] : answer.solution?.key}
        />
        {mayGrade(evaluation) ? (
          <GradeForm item={answer} comments={comments} onSaved={onSaved} onStale={reload} onStep={step} />
        ) : (
          <Comment item={answer} />
        )}
        <GradeHistory key={answer.attemptId} item={answer} />
      </Card>
      <div className="pile-aside stack">
        {isOpen && (
          <Card>
            <div className="stack tight">
              <p className="small" role="status">
                {graded} of {answers.length} graded
              </p>
              <Bar share={graded / answers.length} />
            </div>
            {graded === answers.length && (
              <LinkButton href={next ? gradingAddress(evaluation.id, next.id) : resultsAddress(evaluation.id)}>
                {next ? "Grade the next question" : "See the results"}
              </LinkButton>
            )}
          </Card>
        )}
        <TextSettingsContext value={text}>
          <Guide content={content} />
        </TextSettingsContext>
      </div>
    </div>
  );
}

function Guide({ content }: { content: Schemas["Content"] }) {
  const open = content.type === "open" ? content.config : undefined;
  const texts = { Rubric: open?.rubric, "Model answer": open?.reference, Explanation: content.explanation };
  const given = Object.entries(texts).flatMap(([caption, text]) => (text ? [{ caption, text }] : []));
  return (
    <Card title="What to look for">
      {given.map(({ caption, text }) => (
        <Captioned key={caption} caption={caption}>
          <Text>{text}</Text>
        </Captioned>
      ))}
      {!open && (
        <p className="muted small">The key has graded these. Points that you give take the place of its own.</p>
      )}
      {open && given.length === 0 && <p className="muted small">This question has no rubric and no model answer.</p>}
    </Card>
  );
}
