import { t } from "@lingui/core/macro";
import type { ReactNode } from "react";
import { Button } from "./Button.tsx";
import { Dialog, DialogActions } from "./Dialog.tsx";
import { type Fields, Form, SubmitButton } from "./Form.tsx";

interface FormDialogProps {
  title: string;
  /** The words on the button that sends it. */
  action: string;
  /** For what cannot be undone. */
  danger?: boolean;
  /** The dialog closes once this resolves. */
  onSubmit(fields: Fields): Promise<unknown>;
  onClose(): void;
  children: ReactNode;
}

export function FormDialog({ title, action, danger, onSubmit, onClose, children }: FormDialogProps) {
  return (
    <Dialog title={title} onClose={onClose}>
      <Form onSubmit={(fields) => onSubmit(fields).then(onClose)}>
        {children}
        <FormActions action={action} danger={danger} onCancel={onClose} />
      </Form>
    </Dialog>
  );
}

type FormActionsProps = Pick<FormDialogProps, "action" | "danger"> & { onCancel(): void };

export function FormActions({ action, danger, onCancel }: FormActionsProps) {
  return (
    <DialogActions>
      <Button onClick={onCancel}>{t`Cancel`}</Button>
      <SubmitButton variant={danger ? "danger" : "primary"}>{action}</SubmitButton>
    </DialogActions>
  );
}
