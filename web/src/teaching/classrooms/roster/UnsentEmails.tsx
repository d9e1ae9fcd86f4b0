import { count } from "../../../platform/text/count.ts";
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
      title="Slips for unsent emails"
      action={`Make ${count(students.length, "slip")}`}
      onSubmit={() => invite(classroomId, students, false).then(onSlips)}
      onClose={close}
    >
      <p>
        Each student whose email has not gone out gets a slip with a new link. Their earlier link stops working, and
        their email will not be sent.
      </p>
    </FormDialog>
  );
  return (
    <Notice tone="warning">
      <div className="heading-row">
        <p>No email has gone out yet to {count(students.length, "student")}.</p>
        <DialogButton small dialog={confirmation}>
          Make slips instead
        </DialogButton>
      </div>
    </Notice>
  );
}
