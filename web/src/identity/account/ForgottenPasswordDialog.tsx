import { t } from "@lingui/core/macro";
import { Trans } from "@lingui/react/macro";
import { useState } from "react";
import { api, reply } from "../../platform/api/client.ts";
import { Dialog, DialogActions } from "../../platform/ui/Dialog.tsx";
import { TextField } from "../../platform/ui/Field.tsx";
import { type Fields, Form, SubmitButton } from "../../platform/ui/Form.tsx";
import { Notice } from "../../platform/ui/Notice.tsx";
import { Snippet } from "../../platform/ui/Snippet.tsx";

export function ForgottenPasswordDialog({ sendsEmail, onClose }: { sendsEmail: boolean; onClose(): void }) {
  return (
    <Dialog title={t`Reset your password`} onClose={onClose}>
      {sendsEmail ? (
        <ResetByEmail />
      ) : (
        <>
          <p>
            {t`Ask an admin for a sign-in link, with which you can set a new password. If you made your account from a classroom invitation, ask the teacher who invited you first.`}
          </p>
          <p>{t`If you run this server, you can make one yourself.`}</p>
          <Snippet label={t`Command`}>{`quiz user link ${t`YOUR_ADDRESS`}`}</Snippet>
        </>
      )}
    </Dialog>
  );
}

function ResetByEmail() {
  const [askedFor, setAskedFor] = useState<string>();

  async function ask({ text }: Fields) {
    await reply(api.POST("/app/api/password-resets", { body: { email: text("email") } }));
    setAskedFor(text("email"));
  }

  return (
    <Form onSubmit={ask}>
      <TextField
        label={t`Email address`}
        hint={t`You get a link that signs you in once and lets you set a new password.`}
        name="email"
        type="email"
        autoComplete="username"
        required
      />
      {askedFor && (
        <Notice tone="success">
          <Trans>
            If {{ email: askedFor }} is the verified address of an active account, a link is on its way. An account that
            was made from a classroom invitation gets no email: ask the teacher who invited you, or an admin, for a
            sign-in link.
          </Trans>
        </Notice>
      )}
      <DialogActions>
        <SubmitButton>{t`Send the link`}</SubmitButton>
      </DialogActions>
    </Form>
  );
}
