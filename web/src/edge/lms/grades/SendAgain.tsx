import { plural, t } from "@lingui/core/macro";
import { Trans } from "@lingui/react/macro";
import { useState } from "react";
import { ActionButton } from "../../../platform/ui/ActionButton.tsx";
import { FormDialog } from "../../../platform/ui/FormDialog.tsx";
import { toast } from "../../../platform/ui/Toast.tsx";
import { type ColumnProps, sendAgain } from "./grades.ts";

/** Sends what has not arrived. Once all of it has, an owner can send all of it again. */
export function SendAgain(props: ColumnProps) {
  const { column, platformName, isOwner } = props;
  const [isAsking, setAsking] = useState(false);
  const isWhole = column.waiting + column.refused === 0;
  if (column.hold === "notOffered" || (isWhole && !(isOwner && column.arrived > 0))) return null;

  async function send(alsoArrived: boolean) {
    const many = await sendAgain(props, { alsoArrived });
    toast(
      many > 0
        ? t`Sending ${plural({ count: many }, { one: "# grade", other: "# grades" })} to ${platformName}.`
        : t`Nothing was left to send.`,
    );
  }
  return (
    <>
      <ActionButton
        small
        aria-label={t`Send again: ${{ title: column.title }}`}
        action={async () => (isWhole ? setAsking(true) : send(false))}
      >
        {t`Send again`}
      </ActionButton>
      {isAsking && (
        <FormDialog
          title={t`Send all the grades again?`}
          action={t`Send all`}
          onSubmit={() => send(true)}
          onClose={() => setAsking(false)}
        >
          <p>
            <Trans>
              They have all arrived. Sending them again can replace a grade that someone has changed in {platformName}.
            </Trans>
          </p>
        </FormDialog>
      )}
    </>
  );
}
