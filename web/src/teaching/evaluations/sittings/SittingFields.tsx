import { t } from "@lingui/core/macro";
import { Choices } from "../../../platform/ui/Choices.tsx";
import { Disclosure } from "../../../platform/ui/Disclosure.tsx";
import { type Evaluation, isTemplate } from "../evaluations.ts";
import { RESIT_COUNTS } from "../settings/choices.ts";
import type { SettingsDraft } from "../settings/draft.ts";
import { AudienceLine } from "./AudienceLine.tsx";
import { ExceptionList } from "./ExceptionList.tsx";
import { LateFields } from "./LateFields.tsx";
import type { SittingTask } from "./SittingDialogs.tsx";

interface SittingFieldsProps {
  evaluation: Evaluation;
  draft: SettingsDraft;
  onTask(task: SittingTask): void;
}

/** What few evaluations need: a due date, an audience, and exceptions. It is closed unless one of them is set. */
export function SittingFields({ evaluation, draft, onTask }: SittingFieldsProps) {
  const { classroomId, resitOf, hasExceptions, hasAudience } = evaluation;
  const { dueAt, latePenalty } = draft.values;
  const isInUse = hasExceptions || hasAudience || dueAt !== "" || latePenalty.percentPerDay !== "";
  return (
    <Disclosure
      summary={isTemplate(evaluation) ? t`Late work` : t`Late work, sittings and who it is for`}
      startsOpen={isInUse}
    >
      <LateFields evaluation={evaluation} draft={draft} />
      {classroomId !== null && (
        <>
          <AudienceLine {...{ evaluation, classroomId, onTask }} />
          {resitOf !== null && (
            <Choices
              legend={t`This resit’s grade takes the first one’s place`}
              inline
              choices={RESIT_COUNTS}
              value={draft.values.resitCounts}
              onChange={(resitCounts) => draft.set({ resitCounts })}
            />
          )}
          <ExceptionList {...{ evaluation, classroomId, onTask }} />
        </>
      )}
    </Disclosure>
  );
}
