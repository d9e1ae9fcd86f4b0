import { t } from "@lingui/core/macro";
import { Trans } from "@lingui/react/macro";
import { useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { LocalAddressNotice } from "../../../identity/account/LocalAddressNotice.tsx";
import { useSite } from "../../../identity/account/session.ts";
import { Checkbox } from "../../../platform/ui/Checkbox.tsx";
import { Dialog } from "../../../platform/ui/Dialog.tsx";
import { Form } from "../../../platform/ui/Form.tsx";
import { FormActions } from "../../../platform/ui/FormDialog.tsx";
import { Notice } from "../../../platform/ui/Notice.tsx";
import { MadeLink } from "./MadeLink.tsx";
import { type Invitation, invite, isInvited, rosterQuery, type Student } from "./students.ts";

interface InvitationDialogProps {
  classroomId: number;
  student: Student;
  onClose(): void;
}

export function InvitationDialog({ classroomId, student, onClose }: InvitationDialogProps) {
  const sendsEmail = useSite().data?.sendsEmail ?? false;
  const [wantsEmail, setWantsEmail] = useState(true);
  const [invitation, setInvitation] = useState<Invitation>();
  const sends = sendsEmail && wantsEmail;

  if (!invitation) {
    const create = async () => setInvitation((await invite(classroomId, [student], sends))[0]);
    return (
      <Dialog title={t`Invite ${{ name: student.name }}`} onClose={onClose}>
        <Form onSubmit={create}>
          <p>
            <Trans>Whoever opens the link first joins as {{ name: student.name }}.</Trans>{" "}
            {isInvited(student) && t`Their earlier invitation stops working.`}
          </p>
          {sendsEmail && (
            <Checkbox
              label={t`Email it to ${{ email: student.email ?? "" }}`}
              checked={sends}
              onChange={setWantsEmail}
            />
          )}
          <LocalAddressNotice />
          <FormActions action={t`Make invitation`} onCancel={onClose} />
        </Form>
      </Dialog>
    );
  }
  return (
    <Dialog key="made" title={t`Invitation for ${{ name: student.name }}`} onClose={onClose}>
      {invitation.emailed && <Delivery classroomId={classroomId} invitation={invitation} />}
      {sends && !invitation.emailed && (
        <Notice tone="danger">
          <Trans>No email can be sent to {{ email: invitation.email }}. Pass the link on yourself.</Trans>
        </Notice>
      )}
      <MadeLink link={invitation} onDone={onClose} />
    </Dialog>
  );
}

function Delivery({ classroomId, invitation: { id, email } }: { classroomId: number; invitation: Invitation }) {
  const unsent = useQuery(rosterQuery(classroomId)).data?.find((student) => student.id === id)?.unsentEmail;
  if (unsent === "failed") {
    return (
      <Notice tone="danger">
        <Trans>The mail server refused the email to {email}, so pass this link on yourself.</Trans>
      </Notice>
    );
  }
  if (unsent === "delayed") {
    return (
      <Notice tone="danger">
        <Trans>
          The mail server has not taken the email to {email} yet. It will be tried again, or you can pass this link on
          yourself.
        </Trans>
      </Notice>
    );
  }
  return (
    <Notice tone="success">
      <Trans>
        An email to {email} is on its way, with a link of its own. The link below works too, and using either ends both.
      </Trans>
    </Notice>
  );
}
