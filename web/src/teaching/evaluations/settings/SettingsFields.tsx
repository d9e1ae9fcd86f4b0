import { t } from "@lingui/core/macro";
import { spelledZone } from "../../../platform/text/zones.ts";
import { Card } from "../../../platform/ui/Card.tsx";
import { Choices } from "../../../platform/ui/Choices.tsx";
import { TextArea, TextField } from "../../../platform/ui/Field.tsx";
import { TimeField } from "../../../platform/ui/TimeField.tsx";
import { zoneOf } from "../../courses/timeZone.ts";
import { type Evaluation, isOver, isTemplate } from "../evaluations.ts";
import { RoomFields } from "../room/RoomFields.tsx";
import { KeysWarning } from "../sittings/KeysWarning.tsx";
import type { SittingTask } from "../sittings/SittingDialogs.tsx";
import { SittingFields } from "../sittings/SittingFields.tsx";
import { CriteriaField } from "./CriteriaField.tsx";
import { FEEDBACK, FIXED, KEEP, MODES } from "./choices.ts";
import type { SettingsDraft } from "./draft.ts";
import { HomeworkFields } from "./HomeworkFields.tsx";
import { MarkingFields } from "./MarkingFields.tsx";
import { ScaleFields } from "./ScaleFields.tsx";

interface SettingsFieldsProps {
  evaluation: Evaluation;
  draft: SettingsDraft;
  onTask(task: SittingTask): void;
}

export function SettingsFields({ evaluation, draft, onTask }: SettingsFieldsProps) {
  const zone = zoneOf(evaluation);
  const { state, hasBegun } = evaluation;
  const { values, saved, set } = draft;
  const isExercise = values.mode === "exercise";
  const hasOpened = state !== "draft" && state !== "scheduled";

  const text = (name: "title" | "instructions" | "minutes" | "maxAttempts") => ({
    name,
    value: values[name],
    onChange: ({ target }: { target: { value: string } }) => set({ [name]: target.value }),
  });
  const time = (name: "opensAt" | "closesAt") => ({
    name,
    zone,
    value: values[name],
    onChange: (value: string) => set({ [name]: value }),
  });

  return (
    <>
      <Card title={t`General`}>
        <TextField label={t`Title`} autoComplete="off" required {...text("title")} />
        <TextArea
          label={t`Instructions`}
          hint={t`Students read these before they begin.`}
          rows={3}
          {...text("instructions")}
        />
        <fieldset disabled={hasBegun}>
          <Choices
            legend={t`Kind`}
            choices={MODES}
            value={values.mode}
            onChange={(mode) => set({ mode })}
            hint={hasBegun && FIXED}
          />
        </fieldset>
        {isExercise && (
          <div className="columns">
            <TextField
              label={t`Attempts allowed`}
              hint={t`Empty is no limit.`}
              type="number"
              min={1}
              max={1000}
              {...text("maxAttempts")}
            />
            <Choices
              legend={t`The attempt that counts`}
              inline
              choices={KEEP}
              value={values.keep}
              onChange={(keep) => set({ keep })}
            />
          </div>
        )}
      </Card>
      <Card
        title={t`Time`}
        description={
          <>
            {t`A student’s time ends with the duration or at the close, whichever comes first, plus their extra time.`}{" "}
            {!isTemplate(evaluation) && t`Times are in ${{ zone: spelledZone(zone) }}.`}
          </>
        }
      >
        <fieldset className="columns" disabled={isOver(state)}>
          <TextField
            label={t`Duration, in minutes`}
            hint={
              hasBegun
                ? t`A student has begun, so it cannot be cut.`
                : t`From each student’s own start. Empty is no limit.`
            }
            inputMode="decimal"
            autoComplete="off"
            {...text("minutes")}
            name="durationS"
          />
          {!isTemplate(evaluation) && (
            <>
              <TimeField
                label={t`Opens`}
                hint={state === "draft" && t`If empty, when you start it.`}
                disabled={hasOpened}
                {...time("opensAt")}
              />
              <TimeField
                label={t`Closes`}
                hint={
                  evaluation.movedClose === evaluation.closesAt
                    ? t`If empty, when you close it.`
                    : t`Pauses and extensions for everyone are included.`
                }
                {...time("closesAt")}
              />
            </>
          )}
        </fieldset>
        {!evaluation.hasExtraTime && evaluation.opensAt && evaluation.closesAt && !draft.isChanged && (
          <p className="muted small">
            {t`It has no duration and is open for more than 8 hours, so nobody gets extra time.`}
          </p>
        )}
      </Card>
      <Card title={t`Grades`} description={state === "released" && t`Students see a change as soon as you save it.`}>
        <ScaleFields
          scale={values.gradingScale}
          saved={saved.gradingScale}
          onChange={(gradingScale) => set({ gradingScale })}
        />
        <Choices
          legend={
            isExercise ? t`What students see after each attempt` : t`What students see once you release the results`
          }
          choices={FEEDBACK}
          value={values.feedback}
          onChange={(feedback) => set({ feedback })}
        />
        <CriteriaField draft={draft} />
        {isExercise && <HomeworkFields draft={draft} hasBegun={hasBegun} />}
      </Card>
      <Card title={t`More options`}>
        <MarkingFields draft={draft} hasBegun={hasBegun} />
        <SittingFields {...{ evaluation, draft, onTask }} />
        <KeysWarning evaluation={evaluation} draft={draft} />
        <RoomFields evaluation={evaluation} draft={draft} />
      </Card>
    </>
  );
}
