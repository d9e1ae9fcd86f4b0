import { t } from "@lingui/core/macro";
import { useQuery } from "@tanstack/react-query";
import { memo, useState } from "react";
import { useSearch } from "wouter";
import { Button } from "../../../platform/ui/Button.tsx";
import { Card } from "../../../platform/ui/Card.tsx";
import { EmptyState } from "../../../platform/ui/EmptyState.tsx";
import { Loaded } from "../../../platform/ui/Loaded.tsx";
import type { Place } from "../../classrooms/classrooms.ts";
import { StudentSheet } from "../StudentSheet.tsx";
import { CalculationDialog } from "./CalculationDialog.tsx";
import { sheetColumns } from "./cells.tsx";
import { GradingCard } from "./GradingCard.tsx";
import { type Gradebook, gradebookQuery } from "./gradebook.ts";
import { ColumnCard } from "./typed/ColumnCard.tsx";
import "./gradebook.css";

export default function GradebookTab(place: Place) {
  const gradebook = useQuery(gradebookQuery(place.classroom.id));
  const columnId = Number(new URLSearchParams(useSearch()).get("column"));
  return (
    <Loaded query={gradebook}>
      {(book) => {
        const column = book.columns.find(({ id }) => id === columnId);
        return column ? (
          <ColumnCard key={column.id} place={place} book={book} column={column} />
        ) : (
          <Overview place={place} book={book} />
        );
      }}
    </Loaded>
  );
}

function Overview({ place, book }: { place: Place; book: Gradebook }) {
  const { evaluations, columns, grading, students } = book;
  const [isAskedFor, setAskedFor] = useState(false);
  const [studentId, setStudentId] = useState<number>();
  const student = students.find(({ id }) => id === studentId);
  const isInUse = grading.categories.length + columns.length > 0;
  return (
    <>
      {!isInUse && (
        <div className="cluster">
          <Button variant="quiet" small aria-expanded={isAskedFor} onClick={() => setAskedFor(!isAskedFor)}>
            {t`Course grade`}
          </Button>
        </div>
      )}
      {(isInUse || isAskedFor) && <GradingCard place={place} book={book} />}
      <div className="gradebook">
        <Card>
          {evaluations.length + columns.length === 0 || students.length === 0 ? (
            <EmptyState icon="cards" title={t`No grades yet`}>
              {t`Each student gets a row here, and each evaluation a column once it has started.`}
            </EmptyState>
          ) : (
            <Sheet classroomId={place.classroom.id} book={book} explain={setStudentId} />
          )}
        </Card>
      </div>
      {student && (
        <CalculationDialog place={place} book={book} student={student} onClose={() => setStudentId(undefined)} />
      )}
    </>
  );
}

/** Thousands of cells, which a dialog's opening should not draw again. */
const Sheet = memo((props: { classroomId: number; book: Gradebook; explain(studentId: number): void }) => (
  <StudentSheet
    label={t`Gradebook`}
    students={props.book.students}
    columns={sheetColumns(props.classroomId, props.book, props.explain)}
    name={({ name, studentNumber, groups }) => (
      <>
        <bdi>{name}</bdi>
        {(studentNumber || groups.length > 0) && (
          <span className="sheet-note">{[studentNumber, ...groups].filter(Boolean).join(" · ")}</span>
        )}
      </>
    )}
    file={`/app/api/classrooms/${props.classroomId}/gradebook`}
  />
));
