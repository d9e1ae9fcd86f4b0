import { Link } from "wouter";
import type { Schemas } from "../../platform/api/client.ts";
import { count } from "../../platform/text/count.ts";
import { Card } from "../../platform/ui/Card.tsx";
import { EmptyState } from "../../platform/ui/EmptyState.tsx";
import { Loaded } from "../../platform/ui/Loaded.tsx";
import { Notice } from "../../platform/ui/Notice.tsx";
import { gradingAddress, isOver, scriptAddress } from "../evaluations/evaluations.ts";
import { type Evaluation, useResults } from "./grading.ts";
import { GradeText, rangeOf } from "./Points.tsx";
import { StudentSheet } from "./StudentSheet.tsx";

type Student = Schemas["StudentResult"];

export default function ResultsTab({ evaluation }: { evaluation: Evaluation }) {
  return (
    <Loaded query={useResults(evaluation.id)}>
      {(results) =>
        results.students.length === 0 || evaluation.state === "draft" || evaluation.state === "scheduled" ? (
          <Card>
            <EmptyState icon="cards" title="No results yet">
              Each student’s points and grade come here when their attempt ends.
            </EmptyState>
          </Card>
        ) : (
          <Results evaluation={evaluation} results={results} />
        )
      }
    </Loaded>
  );
}

const titled = (title: string, note: string | false) => (
  <>
    {title} {note && <span className="sheet-note">{note}</span>}
  </>
);

function itemColumn({ points, draw, bonus, neutralised }: Schemas["EvaluationItem"], position: number) {
  const most = (points * (draw?.from.count ?? 1)).toLocaleString("en");
  return {
    title: titled(`Q${position + 1}`, neutralised ? "neutralised" : `${bonus ? "bonus" : "of"} ${most}`),
    cell: ({ outcome, points }: Student) =>
      outcome && !neutralised && (points[position] ?? <span className="muted">to grade</span>),
  };
}

function nameOf({ name, outcome, attemptIds }: Student) {
  const attemptId = outcome?.attemptId ?? attemptIds.at(-1);
  return attemptId === undefined ? name : <Link href={scriptAddress(attemptId)}>{name}</Link>;
}

function Results({ evaluation, results }: { evaluation: Evaluation; results: Schemas["Results"] }) {
  const { id, state, mode, keep, items, gradingScale } = evaluation;
  const { students, questions, maximum } = results;
  const waiting = questions.reduce((sum, { ungraded }) => sum + ungraded, 0);
  const missing = isOver(state) ? "Absent" : "Not begun";
  const number = (holds: (student: Student) => unknown) => students.filter(holds).length;
  const tally = Object.entries({
    passed: number(({ outcome }) => outcome?.grade?.passed),
    failed: number(({ outcome }) => outcome?.grade?.passed === false),
    "not graded": number(({ outcome }) => outcome?.ungraded),
    "in progress": number(({ outcome, attemptIds }) => !outcome && attemptIds.length > 0),
    [missing.toLowerCase()]: number(({ attemptIds }) => attemptIds.length === 0),
  }).flatMap(([word, many]) => (many > 0 ? [`${many} ${word}`] : []));

  const grade = ({ outcome, attemptIds }: Student) =>
    outcome ? (
      <GradeText outcome={outcome} />
    ) : (
      <span className="muted">{attemptIds[0] ? "In progress" : missing}</span>
    );
  const attempts = { title: titled("Attempts", `${keep} counts`), cell: (row: Student) => row.attemptIds.length };
  const columns = [
    { title: titled("Grade", rangeOf(gradingScale)), cell: grade },
    { title: titled("Total", `of ${maximum}`), cell: ({ outcome }: Student) => outcome?.total },
    ...(mode === "exercise" ? [attempts] : []),
    ...items.map(itemColumn),
  ];

  return (
    <Card title={count(students.length, "student")} description={tally.join(" · ")}>
      {waiting > 0 && (
        <Notice tone="warning">
          Release waits for the grading of {count(waiting, "answer")}. <Link href={gradingAddress(id)}>Grade now</Link>
        </Notice>
      )}
      <StudentSheet
        label="Results"
        {...{ students, columns }}
        name={nameOf}
        file={`/app/api/evaluations/${id}/results`}
      />
    </Card>
  );
}
