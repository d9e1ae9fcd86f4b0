import { useState } from "react";
import { useSite } from "../../../identity/account/session.ts";
import { Button } from "../../../platform/ui/Button.tsx";
import { Checkbox } from "../../../platform/ui/Checkbox.tsx";
import { Dialog, DialogActions } from "../../../platform/ui/Dialog.tsx";
import { Form } from "../../../platform/ui/Form.tsx";
import { FormActions } from "../../../platform/ui/FormDialog.tsx";
import { Notice } from "../../../platform/ui/Notice.tsx";
import { QrCode } from "../../../platform/ui/QrCode.tsx";
import { Snippet } from "../../../platform/ui/Snippet.tsx";
import { Time } from "../../../platform/ui/Time.tsx";
import { type Invitation, invite, isInvited, type Student } from "./students.ts";
import "./Slips.css";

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
      <Dialog title={`Invite ${student.name}`} onClose={onClose}>
        <Form onSubmit={create}>
          <p>
            Whoever opens the link first joins as {student.name}.
            {isInvited(student) && " Their earlier invitation stops working."}
          </p>
          {sendsEmail && <Checkbox label={`Email it to ${student.email}`} checked={sends} onChange={setWantsEmail} />}
          <FormActions action="Make invitation" onCancel={onClose} />
        </Form>
      </Dialog>
    );
  }
  return (
    <Dialog key="made" title={`Invitation for ${student.name}`} onClose={onClose}>
      {invitation.emailed && (
        <Notice tone="success">
          An email to {invitation.email} is on its way, with a link of its own. The link below works too, and using
          either ends both.
        </Notice>
      )}
      {sends && !invitation.emailed && (
        <Notice tone="danger">No email can be sent to {invitation.email}. Pass the link on yourself.</Notice>
      )}
      <p>
        The link works once, expires <Time at={invitation.expiresAt} />, and is shown only now.
      </p>
      <Snippet label="Link">{invitation.url}</Snippet>
      <div className="invitation-code">
        <QrCode text={invitation.url} label="The link, as a QR code" />
      </div>
      <DialogActions>
        <Button variant="primary" onClick={onClose}>
          Done
        </Button>
      </DialogActions>
    </Dialog>
  );
}
