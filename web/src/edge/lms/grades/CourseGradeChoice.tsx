import { t } from "@lingui/core/macro";
import { Trans } from "@lingui/react/macro";
import { Link } from "wouter";
import { api, byId, reply, type Schemas } from "../../../platform/api/client.ts";
import { refresh } from "../../../platform/api/queries.ts";
import { DialogButton } from "../../../platform/ui/DialogButton.tsx";
import { FormDialog } from "../../../platform/ui/FormDialog.tsx";
import { classroomAddress } from "../../../teaching/classrooms/classrooms.ts";
import { gradesKey } from "./grades.ts";

interface CourseGradeChoiceProps {
  classroomId: number;
  grades: Schemas["ClassroomLmsGrades"];
}

export function CourseGradeChoice({ classroomId, grades }: CourseGradeChoiceProps) {
  const { platformName, sendsCourseGrade, canSendCourseGrade } = grades;
  if (!sendsCourseGrade && !canSendCourseGrade) {
    return (
      <p className="muted small">
        <Trans>
          The course grade can go too, once the{" "}
          <Link href={`${classroomAddress(classroomId)}/gradebook`}>gradebook</Link> has one and shows it to students.
        </Trans>
      </p>
    );
  }

  async function turn() {
    const body = { sendsCourseGrade: !sendsCourseGrade };
    await reply(api.PUT("/app/api/classrooms/{id}/lms/grades", { ...byId(classroomId), body }));
    await refresh(gradesKey(classroomId));
  }
  const dialog = (close: () => void) =>
    sendsCourseGrade ? (
      <FormDialog title={t`Stop sending the course grade?`} action={t`Stop and clear`} onSubmit={turn} onClose={close}>
        <p>
          <Trans>The course grades in {platformName} are cleared. Their column stays there, empty.</Trans>
        </p>
      </FormDialog>
    ) : (
      <FormDialog title={t`Send the course grade too?`} action={t`Send it`} onSubmit={turn} onClose={close}>
        <p>
          <Trans>
            {platformName} gets a column “Course grade” with each student’s percentage, from released results alone. It
            follows every change.
          </Trans>
        </p>
        <p>
          <Trans>
            {platformName} adds that column to its own total, so the evaluations count twice there until you leave it
            out of that total.
          </Trans>
        </p>
      </FormDialog>
    );
  return (
    <div className="cluster">
      <DialogButton dialog={dialog}>
        {sendsCourseGrade ? t`Stop sending the course grade` : t`Send the course grade too`}
      </DialogButton>
    </div>
  );
}
