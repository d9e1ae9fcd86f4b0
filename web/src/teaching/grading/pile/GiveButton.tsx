import { t } from "@lingui/core/macro";
import { useState } from "react";
import { api, reply } from "../../../platform/api/client.ts";
import { Checkbox } from "../../../platform/ui/Checkbox.tsx";
import { DialogButton } from "../../../platform/ui/DialogButton.tsx";
import { FormDialog } from "../../../platform/ui/FormDialog.tsx";
import { type Overview, refreshCounts } from "./marking.ts";

interface GiveProps {
  evaluationId: number;
  question: Overview["questions"][number];
  markers: Overview["markers"];
}

export function GiveButton(props: GiveProps) {
  const label = t`Who grades question ${{ number: props.question.number }}`;
  return (
    <DialogButton small aria-label={label} dialog={(close) => <GiveDialog {...props} title={label} onClose={close} />}>
      {t`Who grades`}
    </DialogButton>
  );
}

function labelOf({ name, role }: Overview["markers"][number]): string {
  return { grader: t`${name} (grader)`, assistant: t`${name} (assistant)`, owner: t`${name} (owner)` }[role];
}

function GiveDialog({
  evaluationId: id,
  question,
  markers,
  ...dialog
}: GiveProps & { title: string; onClose(): void }) {
  const [userIds, setUserIds] = useState(question.givenTo);
  async function give() {
    const params = { path: { id, itemId: question.id } };
    await reply(api.PUT("/app/api/evaluations/{id}/marking/{itemId}/markers", { params, body: { userIds } }));
    await refreshCounts(id);
  }
  return (
    <FormDialog {...dialog} action={t`Save`} onSubmit={give}>
      <div className="stack tight">
        {markers.map((marker) => (
          <Checkbox
            key={marker.id}
            label={labelOf(marker)}
            checked={userIds.includes(marker.id)}
            onChange={(isGiven) =>
              setUserIds(isGiven ? [...userIds, marker.id] : userIds.filter((id) => id !== marker.id))
            }
          />
        ))}
      </div>
      <p className="muted small" role="status">
        {userIds.length === 0
          ? t`With nobody ticked, it is for everyone.`
          : t`Other graders do not see it. Owners and assistants can still open it.`}
      </p>
    </FormDialog>
  );
}
