import { t } from "@lingui/core/macro";
import { download } from "../../platform/api/download.ts";
import { ActionButton } from "../../platform/ui/ActionButton.tsx";
import { Card } from "../../platform/ui/Card.tsx";
import { DeleteAccountButton } from "./DeleteAccountButton.tsx";

export function DataCard() {
  return (
    <Card
      title={t`Your data`}
      description={t`One zip with your account, quizzes, practice, exam answers and released grades. It opens without Quizhall.`}
      action={
        <div className="cluster">
          <ActionButton action={() => download("/app/api/me/export", "POST")}>{t`Download my data`}</ActionButton>
          <DeleteAccountButton />
        </div>
      }
    />
  );
}
