import { t } from "@lingui/core/macro";
import type { Erasure } from "../../../identity/erasure/Consequences.tsx";
import { ErasureDialog } from "../../../identity/erasure/ErasureDialog.tsx";
import { api, reply } from "../../../platform/api/client.ts";
import { refresh } from "../../../platform/api/queries.ts";
import { toast } from "../../../platform/ui/Toast.tsx";
import { COURSES_KEY } from "../../courses/courses.ts";

interface EraseStudentDialogProps {
  classroomId: number;
  student: { id: number; name: string };
  onClose(): void;
}

export function EraseStudentDialog({ classroomId: id, student, onClose }: EraseStudentDialogProps) {
  const path = { id, studentId: student.id };

  async function onErased({ name, finished }: Erasure) {
    await refresh(COURSES_KEY);
    toast(
      finished
        ? t`${name} is erased from this classroom.`
        : t`${name} is erased from the roster. The server is still deleting their work.`,
    );
  }

  return (
    <ErasureDialog
      title={t`Erase ${{ name: student.name }} from this classroom?`}
      action={t`Erase`}
      first={t`Their name, address, number, groups and extra time in this classroom`}
      about={["student", student.id]}
      request={(dryRun) =>
        reply(api.DELETE("/app/api/classrooms/{id}/students/{studentId}/data", { params: { path, query: { dryRun } } }))
      }
      onErased={onErased}
      onClose={onClose}
    >
      {() => (
        <p>{t`Their account, and their work in other classrooms, are not touched. Only an admin can erase those.`}</p>
      )}
    </ErasureDialog>
  );
}
