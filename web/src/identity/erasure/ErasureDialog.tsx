import { t } from "@lingui/core/macro";
import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { ApiError } from "../../platform/api/client.ts";
import { Button } from "../../platform/ui/Button.tsx";
import { Checkbox } from "../../platform/ui/Checkbox.tsx";
import { Dialog, DialogActions } from "../../platform/ui/Dialog.tsx";
import { Form } from "../../platform/ui/Form.tsx";
import { FormActions } from "../../platform/ui/FormDialog.tsx";
import { Loaded } from "../../platform/ui/Loaded.tsx";
import { Notice } from "../../platform/ui/Notice.tsx";
import { Consequences, type Erasure } from "./Consequences.tsx";

interface ErasureDialogProps {
  title: string;
  action: string;
  /** What goes in any case. */
  first: string;
  /** Whatever the dry run depends on. */
  about: unknown[];
  request(dryRun: boolean): Promise<Erasure>;
  onErased(erasure: Erasure): unknown;
  onClose(): void;
  /** Further fields, for what the dry run has found. */
  children?(erasure: Erasure): ReactNode;
}

/** Shows the dry run, and erases only once that has been seen. */
export function ErasureDialog({
  title,
  action,
  first,
  about,
  request,
  onErased,
  onClose,
  children,
}: ErasureDialogProps) {
  const [isSure, setSure] = useState(false);
  const dryRun = useQuery({
    queryKey: ["erasure", ...about],
    queryFn: () => request(true),
    placeholderData: keepPreviousData,
    gcTime: 0,
  });

  async function erase() {
    await onErased(await request(false));
    onClose();
  }

  if (dryRun.error instanceof ApiError && dryRun.error.status === 409) {
    return (
      <Dialog title={title} onClose={onClose}>
        <Notice tone="danger">{dryRun.error.message}</Notice>
        <DialogActions>
          <Button onClick={onClose}>{t`Cancel`}</Button>
        </DialogActions>
      </Dialog>
    );
  }
  return (
    <Dialog title={title} onClose={onClose}>
      <Loaded query={dryRun}>
        {(erasure) => (
          <Form onSubmit={erase}>
            <Consequences erasure={erasure} first={first} />
            {children?.(erasure)}
            <Checkbox label={t`I understand that this cannot be undone`} required checked={isSure} onChange={setSure} />
            <FormActions action={action} danger onCancel={onClose} />
          </Form>
        )}
      </Loaded>
    </Dialog>
  );
}
