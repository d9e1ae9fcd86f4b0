import { t } from "@lingui/core/macro";
import { Trans } from "@lingui/react/macro";
import { useLocation } from "wouter";
import { api, byId, reply } from "../../platform/api/client.ts";
import { refresh } from "../../platform/api/queries.ts";
import { Card } from "../../platform/ui/Card.tsx";
import { DialogButton } from "../../platform/ui/DialogButton.tsx";
import { FormDialog } from "../../platform/ui/FormDialog.tsx";
import { toast } from "../../platform/ui/Toast.tsx";
import { classroomAddress, type Place } from "../../teaching/classrooms/classrooms.ts";
import { COURSES_KEY, isOwner } from "../../teaching/courses/courses.ts";
import { Activities } from "./Activities.tsx";
import { ClassroomGrades } from "./grades/ClassroomGrades.tsx";
import type { Tie } from "./lms.ts";
import { RosterUpdates } from "./RosterUpdates.tsx";
import { WaitingTeachers } from "./WaitingTeachers.tsx";

export default function LmsTab({ course, classroom, tie }: Place & { tie: Tie }) {
  return (
    <>
      {tie.waiting.length > 0 && <WaitingTeachers course={course} classroom={classroom} tie={tie} />}
      <Activities classroomId={classroom.id} tie={tie} />
      <ClassroomGrades course={course} classroom={classroom} />
      <RosterUpdates classroomId={classroom.id} hasActivities={tie.activities.length > 0} />
      {isOwner(course) && <Untie classroomId={classroom.id} tie={tie} />}
    </>
  );
}

function Untie({ classroomId, tie: { courseTitle, platformName } }: { classroomId: number; tie: Tie }) {
  const [, navigate] = useLocation();

  async function untie() {
    await reply(api.DELETE("/app/api/classrooms/{id}/lms", byId(classroomId)));
    navigate(classroomAddress(classroomId), { replace: true });
    toast(t`The classroom is no longer tied to ${courseTitle}.`);
    await refresh(COURSES_KEY);
  }

  const dialog = (close: () => void) => (
    <FormDialog title={t`Untie from ${courseTitle}?`} action={t`Untie`} danger onSubmit={untie} onClose={close}>
      <p>
        <Trans>
          Its activities stop working, and no more grades go to {platformName}. The roster, the staff and all attempts
          stay here, and the grades that have arrived stay there.
        </Trans>
      </p>
      <p>{t`An instructor’s next click in that course ties it again, to any classroom.`}</p>
    </FormDialog>
  );
  return (
    <Card
      title={t`Untie`}
      description={t`This classroom is tied to ${courseTitle}, in ${platformName}.`}
      action={
        <DialogButton variant="danger" dialog={dialog}>
          {t`Untie`}
        </DialogButton>
      }
    />
  );
}
