import { t } from "@lingui/core/macro";
import { useQuery } from "@tanstack/react-query";
import { api, reply } from "../../../platform/api/client.ts";
import { ActionButton } from "../../../platform/ui/ActionButton.tsx";
import { Dialog } from "../../../platform/ui/Dialog.tsx";
import { Loaded } from "../../../platform/ui/Loaded.tsx";
import type { Place } from "../../classrooms/classrooms.ts";
import { isOwner } from "../../courses/courses.ts";
import { Calculation, type Result } from "./Calculation.tsx";
import { changed, type Gradebook, gradebookKey, type Row } from "./gradebook.ts";

interface CalculationDialogProps {
  place: Place;
  book: Gradebook;
  student: Row;
  onClose(): void;
}

export function CalculationDialog({ place: { course, classroom }, book, student, onClose }: CalculationDialogProps) {
  const studentId = student.id;
  const calculation = useQuery({
    queryKey: gradebookKey(classroom.id, "student", studentId),
    queryFn: () =>
      reply(
        api.GET("/app/api/classrooms/{id}/gradebook/{studentId}", {
          params: { path: { id: classroom.id, studentId } },
        }),
      ),
    gcTime: 0,
  });

  function excusing({ title, evaluationId, standing, resit }: Result) {
    const evaluation = book.evaluations.find(({ id }) => id === evaluationId);
    if (!evaluation || standing === "notForThem" || resit !== null) return null;
    if (evaluation.state === "released" && !isOwner(course)) return null;
    const route = "/app/api/evaluations/{id}/excuses/{studentId}";
    const options = { params: { path: { id: evaluation.id, studentId } } };
    const isExcused = standing === "excused";

    return (
      <ActionButton
        variant="quiet"
        small
        aria-label={isExcused ? t`Count it: ${title}` : t`Excuse: ${title}`}
        action={() => changed(classroom.id, isExcused ? api.DELETE(route, options) : api.PUT(route, options))}
      >
        {isExcused ? t`Count it` : t`Excuse`}
      </ActionButton>
    );
  }

  return (
    <Dialog title={t`Course grade of ${{ name: student.name }}`} onClose={onClose}>
      <Loaded query={calculation}>
        {(calculation) => <Calculation calculation={calculation} action={excusing} />}
      </Loaded>
    </Dialog>
  );
}
