import { t } from "@lingui/core/macro";
import { useLocation } from "wouter";
import { api, reply } from "../../../platform/api/client.ts";
import { refresh } from "../../../platform/api/queries.ts";
import { DialogButton } from "../../../platform/ui/DialogButton.tsx";
import { FormDialog } from "../../../platform/ui/FormDialog.tsx";
import { toast } from "../../../platform/ui/Toast.tsx";
import { evaluationQuery } from "../../evaluations/evaluations.ts";
import { bySheet, type Holder, paperAddress } from "../sheets.ts";

interface ClearButtonProps {
  evaluationId: number;
  code: string;
  student: Holder;
  /** Waits for entries that are on their way, which would otherwise arrive afterwards. */
  before?(): Promise<void>;
}

export function ClearButton({ evaluationId, code, student: { name }, before }: ClearButtonProps) {
  const [, navigate] = useLocation();

  async function clear() {
    await before?.();
    await reply(api.DELETE("/app/api/evaluations/{id}/sheets/{code}/entries", bySheet(evaluationId, code)));
    await refresh(evaluationQuery(evaluationId).queryKey);
    navigate(paperAddress(evaluationId));
    toast(t`The entries of ${name} are cleared.`);
  }

  const dialog = (close: () => void) => (
    <FormDialog title={t`Clear the entries of ${name}?`} action={t`Clear`} danger onSubmit={clear} onClose={close}>
      <p>{t`All answers, points and comments of this paper are deleted, and it no longer counts. This cannot be undone.`}</p>
      <p>{t`The paper itself stays, and can be entered again.`}</p>
    </FormDialog>
  );
  return (
    <DialogButton variant="quiet" small dialog={dialog}>
      {t`Clear the entries`}
    </DialogButton>
  );
}
