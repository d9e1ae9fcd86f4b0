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
  return (
    <Dialog key={link ? "made" : "asking"} title={`Sign-in link for ${student.name}`} onClose={onClose}>
      {link ? (
        <MadeLink link={link} onDone={onClose} />
      ) : (
        <Form onSubmit={() => makeSignInLink(classroomId, student).then(setLink)}>
          <p>
            This is for a forgotten password. Whoever opens the link sets a new one for{" "}
            <strong>{student.claimedBy}</strong> and signs that account out everywhere else, so give it only to{" "}
            {student.name}. Any earlier link stops working.
          </p>
          <LocalAddressNotice />
          <FormActions action="Make link" onCancel={onClose} />
        </Form>
      )}
    </Dialog>
  );
}
