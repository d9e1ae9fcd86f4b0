import { plural, t } from "@lingui/core/macro";
import { useState } from "react";
import { LocalAddressNotice } from "../../../identity/account/LocalAddressNotice.tsx";
import { useSite } from "../../../identity/account/session.ts";
import { Checkbox } from "../../../platform/ui/Checkbox.tsx";
import { type Choice, Choices } from "../../../platform/ui/Choices.tsx";
import { FormDialog } from "../../../platform/ui/FormDialog.tsx";
import { Notice } from "../../../platform/ui/Notice.tsx";
import { toast } from "../../../platform/ui/Toast.tsx";
import { downloadInvitations, type Invitation, invite, isInvited, type Student } from "./students.ts";

type Way = "email" | "slips" | "sheet";

const WAYS: Choice<Way>[] = [
  { value: "email", label: t`By email`, description: t`Each student gets their own link.` },
  { value: "slips", label: t`As slips to print`, description: t`Each has a name and a QR code, to hand out in class.` },
  { value: "sheet", label: t`As a sheet`, description: t`A CSV file of addresses and links, for a mail merge.` },
];

function outcomeOf(letters: number, slips: number): string {
  const ofLetters = plural({ count: letters }, { one: "# email is on its way.", other: "# emails are on their way." });
  if (slips === 0) return `${ofLetters} ${t`The roster shows any that cannot be sent.`}`;
  const ofSlips = t`No email can be sent to ${plural({ count: slips }, { one: "# student", other: "# students" })}, so here are slips instead.`;
  return letters === 0 ? ofSlips : `${ofLetters} ${ofSlips}`;
}

interface InviteClassDialogProps {
  classroomId: number;
  /** Those who have not joined. */
  waiting: Student[];
  onSlips(invitations: Invitation[]): void;
  onClose(): void;
}

export function InviteClassDialog({ classroomId, waiting, onSlips, onClose }: InviteClassDialogProps) {
  const sendsEmail = useSite().data?.sendsEmail ?? false;
  const [chosen, setWay] = useState<Way>();
  const way = chosen ?? (sendsEmail ? "email" : "slips");
  const [renews, setRenews] = useState(false);
  const uninvited = waiting.filter((student) => !isInvited(student));
  const invited = waiting.length - uninvited.length;
  const students = renews || uninvited.length === 0 ? waiting : uninvited;

  async function send() {
    if (way === "sheet") return downloadInvitations(classroomId, students);
    const invitations = await invite(classroomId, students, way === "email");
    const unsent = invitations.filter(({ emailed }) => !emailed);
    onSlips(unsent);
    if (way === "email") toast(outcomeOf(invitations.length - unsent.length, unsent.length));
  }

  return (
    <FormDialog
      title={t`Invite students`}
      action={t`Invite ${plural({ count: students.length }, { one: "# student", other: "# students" })}`}
      onSubmit={send}
      onClose={onClose}
    >
      <Choices
        legend={t`How`}
        choices={WAYS.filter(({ value }) => value !== "email" || sendsEmail)}
        value={way}
        onChange={setWay}
        hint={t`A link works once, for 14 days, and lets whoever has it join as that student.`}
      />
      {invited > 0 && uninvited.length > 0 && (
        <Checkbox
          label={plural(
            { count: invited },
            {
              one: "Also the # invited before, whose earlier links then end",
              other: "Also the # invited before, whose earlier links then end",
            },
          )}
          checked={renews}
          onChange={setRenews}
        />
      )}
      {uninvited.length === 0 && (
        <Notice tone="warning">{t`All of them were invited before. Those links stop working.`}</Notice>
      )}
      <LocalAddressNotice />
    </FormDialog>
  );
}
