import { t } from "@lingui/core/macro";
import { Trans } from "@lingui/react/macro";
import { useState } from "react";
import { LocalAddressNotice } from "../../../identity/account/LocalAddressNotice.tsx";
import type { Schemas } from "../../../platform/api/client.ts";
import { Dialog } from "../../../platform/ui/Dialog.tsx";
import { Form } from "../../../platform/ui/Form.tsx";
import { FormActions } from "../../../platform/ui/FormDialog.tsx";
import { MadeLink } from "./MadeLink.tsx";
import { makeSignInLink, type Student } from "./students.ts";

interface RecoveryDialogProps {
  classroomId: number;
  student: Student;
  onClose(): void;
}

/** For a student who has forgotten their password. */
export function RecoveryDialog({ classroomId, student, onClose }: RecoveryDialogProps) {
  const [link, setLink] = useState<Schemas["SignInLink"]>();
  const account = student.claimedBy;
  return (
    <Dialog key={link ? "made" : "asking"} title={t`Sign-in link for ${{ name: student.name }}`} onClose={onClose}>
      {link ? (
        <MadeLink link={link} onDone={onClose} />
      ) : (
        <Form onSubmit={() => makeSignInLink(classroomId, student).then(setLink)}>
          <p>
            <Trans>
              This is for a forgotten password. Whoever opens the link sets a new one for <strong>{account}</strong> and
              signs that account out everywhere else, so give it only to {{ name: student.name }}. Any earlier link
              stops working.
            </Trans>
          </p>
          <LocalAddressNotice />
          <FormActions action={t`Make link`} onCancel={onClose} />
        </Form>
      )}
    </Dialog>
  );
}
