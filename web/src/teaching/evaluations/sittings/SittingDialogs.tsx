import { t } from "@lingui/core/macro";
import { useQuery } from "@tanstack/react-query";
import { useEffect } from "react";
import { FormDialog } from "../../../platform/ui/FormDialog.tsx";
import { toast, toastFailure } from "../../../platform/ui/Toast.tsx";
import { rosterQuery } from "../../classrooms/roster/students.ts";
import type { Evaluation, InCourse } from "../evaluations.ts";
import { AudienceDialog } from "./AudienceDialog.tsx";
import { ExceptionDialog } from "./ExceptionDialog.tsx";
import { audienceQuery, type Exception, exceptionsQuery, nameOf, saveException } from "./sittings.ts";
import "./sittings.css";

export type SittingTask =
  | { kind: "audience" | "group" | "student" }
  | { kind: "letIn"; studentId: number }
  | { kind: "change" | "remove"; exception: Exception };

export interface SittingPartProps {
  evaluation: Evaluation;
  classroomId: number;
  onTask(task: SittingTask): void;
}

interface SittingDialogsProps extends InCourse {
  classroomId: number;
  task: SittingTask;
  onClose(): void;
}

/** Each has a form of its own, so it cannot stand beside its button inside the form of the settings. */
export function SittingDialogs({ course, evaluation, classroomId, task, onClose }: SittingDialogsProps) {
  const { data: roster, error: noRoster } = useQuery(rosterQuery(classroomId));
  const { data: audience, error: noAudience } = useQuery(audienceQuery(evaluation.id));
  const { data: exceptions, error: noExceptions } = useQuery(exceptionsQuery(evaluation.id));
  const isLoaded = roster && exceptions && audience !== undefined;
  const failure = !isLoaded && (noRoster ?? noAudience ?? noExceptions);
  useEffect(() => {
    if (!failure) return;
    toastFailure(failure);
    onClose();
  }, [failure, onClose]);
  if (!isLoaded) return null;

  if (task.kind === "audience") return <AudienceDialog {...{ evaluation, roster, onClose }} saved={audience} />;
  if (task.kind !== "remove") {
    return <ExceptionDialog {...{ course, evaluation, classroomId, roster, audience, exceptions, task, onClose }} />;
  }
  const name = nameOf(task.exception, roster);
  const remove = () => saveException(evaluation.id, task.exception).then(() => toast(t`The exception is removed.`));
  return (
    <FormDialog
      title={t`Remove the exception for ${name}?`}
      action={t`Remove`}
      danger
      onSubmit={remove}
      onClose={onClose}
    >
      <p>
        {t`Their own times and code are forgotten, and they go by those that hold for the others. What they have handed in stays.`}
      </p>
    </FormDialog>
  );
}
