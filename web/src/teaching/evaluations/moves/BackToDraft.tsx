import { t } from "@lingui/core/macro";
import { ActionButton } from "../../../platform/ui/ActionButton.tsx";
import { DialogButton } from "../../../platform/ui/DialogButton.tsx";
import { FormDialog } from "../../../platform/ui/FormDialog.tsx";
import { toast } from "../../../platform/ui/Toast.tsx";
import type { Evaluation } from "../evaluations.ts";
import { move } from "./move.ts";

const EFFECT = t`As a draft, students do not see it, and its pauses and extensions are forgotten.`;

const unstart = (evaluation: Evaluation) => move(evaluation, "unstart").then(() => toast(t`It is a draft again.`));

export function BackToDraft({ evaluation }: { evaluation: Evaluation }) {
  const dialog = (close: () => void) => (
    <FormDialog
      title={t`Make it a draft again?`}
      action={t`Make it a draft`}
      onSubmit={() => unstart(evaluation)}
      onClose={close}
    >
      <p>{EFFECT}</p>
    </FormDialog>
  );
  return (
    <DialogButton variant="quiet" dialog={dialog}>
      {t`Back to draft`}
    </DialogButton>
  );
}

/** For the dialog that closes it. Among the page's own buttons, this would move them as the first student began. */
export function DraftInstead({ evaluation, onDone }: { evaluation: Evaluation; onDone(): void }) {
  return (
    <div className="stack tight">
      <p>
        {t`Nobody has begun, so it can become a draft again instead.`} {EFFECT}
      </p>
      <div className="cluster">
        <ActionButton small action={() => unstart(evaluation).then(onDone)}>
          {t`Back to draft`}
        </ActionButton>
      </div>
    </div>
  );
}
