import { plural, t } from "@lingui/core/macro";
import { useState } from "react";
import { Link } from "wouter";
import type { Schemas } from "../../platform/api/client.ts";
import { number } from "../../platform/language/format.ts";
import { Button } from "../../platform/ui/Button.tsx";
import { Card } from "../../platform/ui/Card.tsx";
import { DialogButton } from "../../platform/ui/DialogButton.tsx";
import { EmptyState } from "../../platform/ui/EmptyState.tsx";
import { Loaded } from "../../platform/ui/Loaded.tsx";
import { Notice } from "../../platform/ui/Notice.tsx";
import { gradingAddress, type InCourse, isOver, scriptAddress } from "../evaluations/evaluations.ts";
import { ResitDialog } from "../evaluations/resits/ResitDialog.tsx";
import { SittingDialogs } from "../evaluations/sittings/SittingDialogs.tsx";
import { ofMaximum, rangeOf } from "./figures.ts";
import { useResults } from "./grading.ts";
import { LateCell } from "./late/Late.tsx";
import { GradeText } from "./Points.tsx";
import { StudentSheet } from "./StudentSheet.tsx";

type Student = Schemas["StudentResult"];

export default function ResultsTab({ course, evaluation }: InCourse) {
  return (
    <Loaded query={useResults(evaluation.id)}>
      {(results) =>
        results.students.length === 0 || evaluation.state === "draft" || evaluation.state === "scheduled" ? (
          <Card>
            <EmptyState icon="cards" title={t`No results yet`}>
              {t`Each student’s points and grade come here when their attempt ends.`}
            </EmptyState>
          </Card>
        ) : (
          <Results course={course} evaluation={evaluation} results={results} />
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
  const most = points * (draw?.from.count ?? 1);
  const worth = bonus ? t`bonus ${{ points: number(most) }}` : ofMaximum(most);
  return {
    title: titled(t`Q${{ number: position + 1 }}`, neutralised ? t`neutralised` : worth),
    cell({ outcome, points }: Student) {
      if (!outcome || neutralised) return null;
      const earned = points[position] ?? null;
      return earned === null ? <span className="muted">{t`to grade`}</span> : number(earned);
    },
  };
}

const isAbsent = ({ attemptIds, mayBegin }: Student) => attemptIds.length === 0 && !mayBegin;

function tallyOf(students: Student[]): string {
  const told = (holds: (student: Student) => unknown, words: (count: number) => string) => {
    const count = students.filter(holds).length;
    return count > 0 ? [words(count)] : [];
  };
  return [
    told(
      ({ outcome }) => outcome?.grade?.passed,
      (count) => plural(count, { one: "# passed", other: "# passed" }),
    ),
    told(
      ({ outcome }) => outcome?.grade?.passed === false,
      (count) => t({ message: plural(count, { one: "# failed", other: "# failed" }), context: "students" }),
    ),
    told(
      ({ outcome }) => outcome?.ungraded,
      (count) => plural(count, { one: "# not graded", other: "# not graded" }),
    ),
    told(
      ({ outcome, attemptIds }) => !outcome && attemptIds.length > 0,
      (count) => plural(count, { one: "# in progress", other: "# in progress" }),
    ),
    told(
      ({ attemptIds, mayBegin }) => attemptIds.length === 0 && mayBegin,
      (count) => plural(count, { one: "# not begun", other: "# not begun" }),
    ),
    told(isAbsent, (count) => plural(count, { one: "# absent", other: "# absent" })),
    told(
      ({ outcome }) => outcome?.late,
      (count) => plural(count, { one: "# late", other: "# late" }),
    ),
  ]
    .flat()
    .join(" · ");
}

function nameOf({ name, outcome, attemptIds }: Student) {
  const attemptId = outcome?.attemptId ?? attemptIds.at(-1);
  return attemptId === undefined ? name : <Link href={scriptAddress(attemptId)}>{name}</Link>;
}

function Results({ course, evaluation, results }: InCourse & { results: Schemas["Results"] }) {
  const { id, classroomId, state, mode, keep, items, gradingScale } = evaluation;
  const { students, questions, maximum } = results;
  const waiting = questions.reduce((sum, { ungraded }) => sum + ungraded, 0);
  const [letIn, setLetIn] = useState<number>();

  function grade(student: Student) {
    const { outcome, attemptIds, name, removed } = student;
    if (outcome) return <GradeText outcome={outcome} />;
    if (!isAbsent(student)) return <span className="muted">{attemptIds[0] ? t`In progress` : t`Not begun`}</span>;
    return (
      <span className="sheet-action">
        <span className="muted">{t`Absent`}</span>
        {state !== "released" && !removed && (
          <Button small aria-label={t`Let in ${name}`} onClick={() => setLetIn(student.id)}>
            {t`Let in`}
          </Button>
        )}
      </span>
    );
  }
  const late = { title: t`Late`, cell: (student: Student) => <LateCell evaluation={evaluation} student={student} /> };
  const attempts = {
    title: titled(t`Attempts`, keep === "best" ? t`best counts` : t`last counts`),
    cell: (row: Student) => row.attemptIds.length,
  };
  const columns = [
    { title: titled(t({ message: "Grade", context: "noun" }), rangeOf(gradingScale)), cell: grade },
    { title: titled(t`Total`, ofMaximum(maximum)), cell: ({ outcome }: Student) => outcome && number(outcome.total) },
    ...(students.some(({ outcome }) => outcome?.late) ? [late] : []),
    ...(mode === "exercise" ? [attempts] : []),
    ...items.map(itemColumn),
  ];

  const resit = (close: () => void) => (
    <ResitDialog evaluation={evaluation} students={students.filter(({ removed }) => !removed)} onClose={close} />
  );
  return (
    <Card
      title={plural({ count: students.length }, { one: "# student", other: "# students" })}
      description={tallyOf(students)}
      action={isOver(state) && !evaluation.nextOpening && <DialogButton dialog={resit}>{t`Make a resit`}</DialogButton>}
    >
      {waiting > 0 && (
        <Notice tone="warning">
          {t`Release waits for the grading of ${plural({ count: waiting }, { one: "# answer", other: "# answers" })}.`}{" "}
          <Link href={gradingAddress(id)}>{t`Grade now`}</Link>
        </Notice>
      )}
      <StudentSheet
        label={t`Results`}
        {...{ students, columns }}
        name={nameOf}
        file={`/app/api/evaluations/${id}/results`}
      />
      {letIn !== undefined && classroomId !== null && (
        <SittingDialogs
          {...{ course, evaluation, classroomId }}
          task={{ kind: "letIn", studentId: letIn }}
          onClose={() => setLetIn(undefined)}
        />
      )}
    </Card>
  );
}
