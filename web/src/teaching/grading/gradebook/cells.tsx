import { t } from "@lingui/core/macro";
import type { ReactNode } from "react";
import { Link } from "wouter";
import type { Schemas } from "../../../platform/api/client.ts";
import { number } from "../../../platform/language/format.ts";
import { Badge } from "../../../platform/ui/Badge.tsx";
import { resultsAddress, scriptAddress } from "../../evaluations/evaluations.ts";
import { rangeOf } from "../figures.ts";
import type { Outcome } from "../grading.ts";
import { GradeText } from "../Points.tsx";
import { CourseGradeText } from "./CourseGradeText.tsx";
import {
  categoryOf,
  entryText,
  type Gradebook,
  gradebookAddress,
  type Row,
  STANDINGS,
  type TypedColumn,
} from "./gradebook.ts";

type Explain = (studentId: number) => void;

const MODE_NOTES: Record<Schemas["Mode"], string> = { exam: t`exam`, exercise: t`exercise` };

const STATE_NOTES: Record<Schemas["State"], string> = {
  draft: t`draft`,
  scheduled: t`scheduled`,
  running: t`running`,
  paused: t`paused`,
  closed: t`closed`,
  released: t`released`,
};

const muted = (words: string) => <span className="muted">{words}</span>;

const heading = (title: ReactNode, notes: (string | false | undefined)[]) => (
  <>
    {title} <span className="sheet-note">{notes.filter(Boolean).join(", ")}</span>
  </>
);

/** Opens the student's calculation, where they can be excused too. */
const explaining = (student: Row, explain: Explain, content: ReactNode) => (
  <button type="button" className="cell-button" aria-haspopup="dialog" onClick={() => explain(student.id)}>
    {content}
  </button>
);

const graded = (outcome: Outcome) => (
  <Link href={scriptAddress(outcome.attemptId)}>
    <GradeText outcome={outcome} />
  </Link>
);

function evaluationColumn(book: Gradebook, column: Schemas["GradebookColumn"], position: number, explain: Explain) {
  const { id, title, mode, state, scale, resitOf } = column;
  const counts = categoryOf(book.grading, "evaluationIds", id) !== undefined;
  const isLeftOut = book.grading.categories.length > 0 && !counts && resitOf === null;
  const notes = [
    resitOf === null ? MODE_NOTES[mode] : t`resit`,
    STATE_NOTES[state],
    rangeOf(scale),
    isLeftOut && t`does not count`,
  ];
  return {
    title: heading(
      <Link href={resultsAddress(id)} dir="auto">
        {title}
      </Link>,
      notes,
    ),
    cell(student: Row) {
      const { outcomes, standings, unfinished, replaced } = student;
      const resitId = replaced.find(({ evaluationId }) => evaluationId === id)?.resitId;
      const resit = resitId && outcomes[book.evaluations.findIndex((other) => other.id === resitId)];
      if (resit) {
        return (
          <>
            {graded(resit)} <Badge tone="accent">{t`Resit`}</Badge>
          </>
        );
      }
      const [outcome, standing = "open"] = [outcomes[position], standings[position]];
      if (standing === "absent" || standing === "excused") {
        return counts ? explaining(student, explain, muted(STANDINGS[standing])) : muted(STANDINGS[standing]);
      }
      if (unfinished.includes(id)) return muted(t`In progress`);
      if (!outcome) return muted(standing === "open" ? t`Not yet` : STANDINGS[standing]);
      return (
        <>
          {graded(outcome)}{" "}
          {outcome.late &&
            (outcome.late.waived ? <Badge>{t`Late, waived`}</Badge> : <Badge tone="warning">{t`Late`}</Badge>)}{" "}
          {counts && standing === "open" && <Badge>{STANDINGS.open}</Badge>}
        </>
      );
    },
  };
}

function typedColumn(classroomId: number, { grading }: Gradebook, column: TypedColumn, position: number) {
  const { id, title, maximum, released } = column;
  const isLeftOut = grading.categories.length > 0 && !categoryOf(grading, "columnIds", id);
  const notes = [
    t`out of ${{ maximum: number(maximum) }}`,
    released ? t`released` : t`not released`,
    isLeftOut && t`does not count`,
  ];
  return {
    title: heading(
      <Link href={gradebookAddress(classroomId, id)} dir="auto">
        {title}
      </Link>,
      notes,
    ),
    cell({ entries }: Row) {
      const entry = entries[position] ?? null;
      return typeof entry === "number" ? (
        <span className="grade">{number(entry)}</span>
      ) : (
        muted(entryText(entry) || t`Not yet`)
      );
    },
  };
}

/** The course grade comes first, where it shows without scrolling. */
export function sheetColumns(classroomId: number, book: Gradebook, explain: Explain) {
  const { evaluations, columns, grading } = book;
  const course = {
    title: heading(t`Course grade`, [rangeOf(grading.scale)]),
    cell: (student: Row) =>
      explaining(student, explain, <CourseGradeText grade={student.course} scale={grading.scale} />),
  };
  return [
    ...(grading.categories.length > 0 ? [course] : []),
    ...evaluations.map((column, position) => evaluationColumn(book, column, position, explain)),
    ...columns.map((column, position) => typedColumn(classroomId, book, column, position)),
  ];
}
