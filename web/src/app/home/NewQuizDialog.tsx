import { t } from "@lingui/core/macro";
import { useLocation } from "wouter";
import { createPool, poolAddress } from "../../bank/pools/pools.ts";
import { Button } from "../../platform/ui/Button.tsx";
import { Dialog, DialogActions } from "../../platform/ui/Dialog.tsx";
import { TextField } from "../../platform/ui/Field.tsx";
import { type Fields, Form, SubmitButton } from "../../platform/ui/Form.tsx";

export function NewQuizDialog({ onClose }: { onClose(): void }) {
  const [, navigate] = useLocation();

  async function create({ text }: Fields) {
    const { id } = await createPool(text("name"));
    navigate(poolAddress(id));
  }

  return (
    <Dialog title={t`New quiz`} onClose={onClose}>
      <Form onSubmit={create}>
        <TextField label={t`Name`} name="name" autoComplete="off" required />
        <DialogActions>
          <Button onClick={onClose}>{t`Cancel`}</Button>
          <SubmitButton>{t`Create quiz`}</SubmitButton>
        </DialogActions>
      </Form>
    </Dialog>
  );
}
