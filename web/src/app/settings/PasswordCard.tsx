import { t } from "@lingui/core/macro";
import { useState } from "react";
import { NewPasswordField } from "../../identity/account/NewPasswordField.tsx";
import { setMe, useMe } from "../../identity/account/session.ts";
import { api, reply } from "../../platform/api/client.ts";
import { Button } from "../../platform/ui/Button.tsx";
import { Card } from "../../platform/ui/Card.tsx";
import { Dialog, DialogActions } from "../../platform/ui/Dialog.tsx";
import { TextField } from "../../platform/ui/Field.tsx";
import { type Fields, Form, SubmitButton } from "../../platform/ui/Form.tsx";
import { toast } from "../../platform/ui/Toast.tsx";

export function PasswordCard() {
  const me = useMe();
  const [isOpen, setOpen] = useState(false);
  const close = () => setOpen(false);
  const task = me.hasPassword ? t`Change password` : t`Set a password`;

  async function save({ text }: Fields) {
    const body = { currentPassword: text("currentPassword") || undefined, password: text("password") };
    setMe(await reply(api.PUT("/app/api/me/password", { body })));
    close();
    toast(t`Your password is saved.`);
  }

  return (
    <Card
      title={t`Password`}
      description={
        me.hasPassword ? t`Changing it signs you out of every other browser.` : t`This account has none yet.`
      }
      action={<Button onClick={() => setOpen(true)}>{task}</Button>}
    >
      {isOpen && (
        <Dialog title={task} onClose={close}>
          <Form onSubmit={save}>
            {/* Tells a password manager whose password this is. */}
            <input autoComplete="username" value={me.email ?? ""} readOnly hidden />
            {me.hasPassword && (
              <TextField
                label={t`Current password`}
                name="currentPassword"
                type="password"
                autoComplete="current-password"
                required
              />
            )}
            <NewPasswordField label={t`New password`} required />
            <DialogActions>
              <Button onClick={close}>{t`Cancel`}</Button>
              <SubmitButton>{t`Save password`}</SubmitButton>
            </DialogActions>
          </Form>
        </Dialog>
      )}
    </Card>
  );
}
