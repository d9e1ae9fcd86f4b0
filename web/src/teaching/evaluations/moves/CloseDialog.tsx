import { plural, t } from "@lingui/core/macro";
import { Trans } from "@lingui/react/macro";
import { useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { FormDialog } from "../../../platform/ui/FormDialog.tsx";
import { Notice } from "../../../platform/ui/Notice.tsx";
import { listed } from "../../exam/words.ts";
import { type Evaluation, whenIn } from "../evaluations.ts";
import { liveQuery } from "../live/live.ts";
import { DraftInstead } from "./BackToDraft.tsx";
import { move } from "./move.ts";

export function CloseDialog({ evaluation, onClose }: { evaluation: Evaluation; onClose(): void }) {
  const { title, nextOpening } = evaluation;
  const [offersDraft] = useState(!evaluation.hasBegun);
  const students = useQuery(liveQuery(evaluation.id)).data?.students;
  const working = students?.filter(({ attempt }) => attempt && !attempt.endedAt);
  const offline =
    working?.filter(({ attempt }) => attempt?.offline && attempt.hasUnsent !== false).map(({ name }) => name) ?? [];
  return (
    <FormDialog
      title={nextOpening ? t`Close this sitting of “${title}”?` : t`Close “${title}”?`}
      action={t`Close now`}
      danger
      onSubmit={() => move(evaluation, "close")}
      onClose={onClose}
    >
      <p>
        <strong>
          {working === undefined
            ? t`Looking who is still working…`
            : working.length === 0
              ? t`No one is still working.`
              : plural(
                  { count: working.length },
                  { one: "# student is still working.", other: "# students are still working." },
                )}
        </strong>
      </p>
      {offline.length > 0 && (
        <Notice tone="warning">
          <Trans>Offline, perhaps with answers unsent: {{ names: listed(offline) }}.</Trans>
        </Notice>
      )}
      <p>
        {t`Every attempt ends at once, and what is saved is graded.`}{" "}
        {nextOpening
          ? t`This ends only the sittings that have opened. The next still opens by itself at ${{ when: whenIn(evaluation, nextOpening) }}.`
          : t`It does not start again, though you can reopen an attempt, or let in a student who missed it.`}
      </p>
      {offersDraft && <DraftInstead evaluation={evaluation} onDone={onClose} />}
    </FormDialog>
  );
}
