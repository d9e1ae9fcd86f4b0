import { t } from "@lingui/core/macro";
import { useState } from "react";
import { download } from "../../platform/api/download.ts";
import { Button } from "../../platform/ui/Button.tsx";
import { FormDialog } from "../../platform/ui/FormDialog.tsx";
import type { Account } from "./accounts.ts";
import { EraseAccountDialog } from "./EraseAccountDialog.tsx";

export function AccountDataDialog({ account, onClose }: { account: Account; onClose(): void }) {
  const [isErasing, setErasing] = useState(false);
  if (isErasing) return <EraseAccountDialog account={account} onClose={onClose} />;
  return (
    <FormDialog
      title={t`The data of ${{ name: account.name }}`}
      action={t`Download their data`}
      onSubmit={() => download(`/app/api/admin/users/${account.id}/export`, "POST")}
      onClose={onClose}
    >
      <p>
        {t`This is the zip that they would get from their own Settings: their account, quizzes, practice, exam answers and released grades. It has nothing that Quizhall would not show them now.`}
      </p>
      <p>{t`Hand it to them alone. The audit log records that you made it.`}</p>
      <div className="heading-row">
        <p>{t`Erasing deletes their account and their data for good.`}</p>
        <Button small onClick={() => setErasing(true)}>
          {t`Erase this person…`}
        </Button>
      </div>
    </FormDialog>
  );
}
