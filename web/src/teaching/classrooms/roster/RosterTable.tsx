import { t } from "@lingui/core/macro";
import { Trans } from "@lingui/react/macro";
import { useState } from "react";
import { toastWithUndo } from "../../../bank/pools/undo.ts";
import { ActionButton } from "../../../platform/ui/ActionButton.tsx";
import { Badge } from "../../../platform/ui/Badge.tsx";
import { Button } from "../../../platform/ui/Button.tsx";
import type { Tone } from "../../../platform/ui/Icon.tsx";
import type { Column } from "../../../platform/ui/Table.tsx";
import { Time } from "../../../platform/ui/Time.tsx";
import { StudentTable } from "../StudentTable.tsx";
import { DETAILS } from "./details.ts";
import { EraseStudentDialog } from "./EraseStudentDialog.tsx";
import { FreeLineDialog } from "./FreeLineDialog.tsx";
import { InvitationDialog } from "./InvitationDialog.tsx";
import { RecoveryDialog } from "./RecoveryDialog.tsx";
import { StudentDialog } from "./StudentDialog.tsx";
import { StudentName } from "./StudentName.tsx";
import { isInvited, removeStudent, restoreStudent, type Student } from "./students.ts";

const DIALOGS = {
  edit: StudentDialog,
  invite: InvitationDialog,
  free: FreeLineDialog,
  recover: RecoveryDialog,
  erase: EraseStudentDialog,
};

const UNSENT: Record<NonNullable<Student["unsentEmail"]>, { tone: Tone; label: string; advice?: string }> = {
  waiting: { tone: "neutral", label: t`Email on its way` },
  delayed: {
    tone: "warning",
    label: t`Email delayed`,
    advice: t`The mail server has not taken it yet. It will be tried again.`,
  },
  failed: {
    tone: "danger",
    label: t`Email not sent`,
    advice: t`Invite them by a link, or make slips below the list.`,
  },
};

interface RosterTableProps {
  classroomId: number;
  students: Student[];
  mayErase: boolean;
  /** The button that had the focus is gone. */
  onRemoved(): void;
}

export function RosterTable({ classroomId, students, mayErase, onRemoved }: RosterTableProps) {
  // Kept here and not in the row, which may leave the search's matches or change its buttons meanwhile.
  const [open, setOpen] = useState<{ dialog: keyof typeof DIALOGS; student: Student }>();
  const Opened = open && DIALOGS[open.dialog];

  async function remove(student: Student) {
    const removed = await removeStudent(classroomId, student);
    onRemoved();
    toastWithUndo(t`${{ name: removed.name }} is off the roster. Any attempts of theirs are kept.`, () =>
      restoreStudent(classroomId, removed),
    );
  }

  function actionsFor(student: Student) {
    const opener = (dialog: keyof typeof DIALOGS, label: string) => (
      <Button small aria-label={`${label}: ${student.name}`} onClick={() => setOpen({ dialog, student })}>
        {label}
      </Button>
    );
    return (
      <div className="cluster">
        {student.canGetLink && opener("recover", t`Sign-in link`)}
        {!student.fromLms && student.hasJoined && opener("free", t`Free line`)}
        {!student.hasJoined && student.email && opener("invite", t`Invite`)}
        {opener("edit", t`Edit`)}
        {mayErase && opener("erase", t`Erase`)}
        <ActionButton
          variant="quiet"
          small
          icon="trash"
          aria-label={t`Remove ${{ name: student.name }}`}
          action={() => remove(student)}
        />
      </div>
    );
  }

  const columns: Column<Student>[] = [
    { title: t`Name`, cell: (student) => <StudentName student={student} /> },
    { title: t`Email`, cell: ({ email, lmsEmail }) => email ?? lmsEmail },
    ...DETAILS.filter(({ cell }) => students.some(cell)),
    { title: t`Status`, cell: (student) => <Status student={student} /> },
    { title: t`Actions`, cell: actionsFor },
  ];
  return (
    <>
      <StudentTable label={t`Students`} students={students} columns={columns} />
      {Opened && <Opened classroomId={classroomId} student={open.student} onClose={() => setOpen(undefined)} />}
    </>
  );
}

function Status({ student }: { student: Student }) {
  const { email, fromLms, hasJoined, claimedBy, invitationExpiresAt, unsentEmail } = student;
  if (fromLms)
    return hasJoined ? <Badge tone="success">{t`Joined from the LMS`}</Badge> : <Badge>{t`Listed by the LMS`}</Badge>;
  if (hasJoined) {
    return (
      <>
        <Badge tone="success">{t`Joined`}</Badge>{" "}
        {claimedBy && claimedBy !== email && (
          <span className="muted">
            <Trans>as {{ account: claimedBy }}</Trans>
          </span>
        )}
      </>
    );
  }
  if (!invitationExpiresAt) return <Badge>{t`Not invited`}</Badge>;
  if (!isInvited(student)) return <Badge tone="warning">{t`Invitation expired`}</Badge>;
  if (unsentEmail) {
    const { tone, label, advice } = UNSENT[unsentEmail];
    return (
      <>
        <Badge tone={tone}>{label}</Badge> {advice && <p className="muted">{advice}</p>}
      </>
    );
  }
  return (
    <>
      <Badge tone="accent">{t`Invited`}</Badge>{" "}
      <span className="muted">
        <Trans>
          expires <Time at={invitationExpiresAt} />
        </Trans>
      </span>
    </>
  );
}
