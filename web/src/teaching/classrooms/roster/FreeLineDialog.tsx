import { t } from "@lingui/core/macro";
import { Trans } from "@lingui/react/macro";
import { queryClient } from "../../../platform/api/queries.ts";
import { FormDialog } from "../../../platform/ui/FormDialog.tsx";
import { toast } from "../../../platform/ui/Toast.tsx";
import { freeLine, rosterQuery, type Student } from "./students.ts";

interface FreeLineDialogProps {
  classroomId: number;
  student: Student;
  onClose(): void;
}

export function FreeLineDialog({ classroomId, student, onClose }: FreeLineDialogProps) {
  const account = student.claimedBy ?? student.name;

  async function free() {
    await freeLine(classroomId, student);
    const after = queryClient.getQueryData(rosterQuery(classroomId).queryKey)?.find(({ id }) => id === student.id);
    toast(
      after?.claimedBy
        ? t`The account ${{ account: after.claimedBy }} has verified this line’s address, so it holds the line now.`
        : t`The line is free. Invite ${{ name: student.name }} again.`,
    );
  }

  return (
    <FormDialog
      title={t`Free the line of ${{ name: student.name }}?`}
      action={t`Free line`}
      danger
      onSubmit={free}
      onClose={onClose}
    >
      <p>
        <Trans>
          This is for an invitation that reached the wrong person. The account <strong>{account}</strong> loses its
          place in this classroom, and the line’s attempts go to whoever joins with it next.
        </Trans>
      </p>
    </FormDialog>
  );
}
