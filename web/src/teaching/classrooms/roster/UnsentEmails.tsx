import { plural, t } from "@lingui/core/macro";
import { DialogButton } from "../../../platform/ui/DialogButton.tsx";
import { FormDialog } from "../../../platform/ui/FormDialog.tsx";
import { Notice } from "../../../platform/ui/Notice.tsx";
import { type Invitation, invite, type Student } from "./students.ts";

interface UnsentEmailsProps {
  classroomId: number;
  /** Those who have not joined. */
  waiting: Student[];
  onSlips(invitations: Invitation[]): void;
}

/** Offers slips for just the students whose letter has failed or is delayed. */
export function UnsentEmails({ classroomId, waiting, onSlips }: UnsentEmailsProps) {
  const students = waiting.filter(({ unsentEmail }) => unsentEmail === "failed" || unsentEmail === "delayed");
  if (students.length === 0) return null;

  const confirmation = (close: () => void) => (
    <FormDialog
      title={t`Slips for unsent emails`}
      action={t`Make ${plural({ count: students.length }, { one: "# slip", other: "# slips" })}`}
      onSubmit={() => invite(classroomId, students, false).then(onSlips)}
      onClose={close}
    >
      <p>
        {t`Each student whose email has not gone out gets a slip with a new link. Their earlier link stops working, and their email will not be sent.`}
      </p>
    </FormDialog>
  );
  return (
    <Notice tone="warning">
      <div className="heading-row">
        <p>
          {t`No email has gone out yet to ${plural({ count: students.length }, { one: "# student", other: "# students" })}.`}
        </p>
        <DialogButton small dialog={confirmation}>
          {t`Make slips instead`}
        </DialogButton>
      </div>
    </Notice>
  );
}
