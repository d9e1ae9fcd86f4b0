import { t } from "@lingui/core/macro";
import { percent } from "../../../platform/language/format.ts";
import { TextField } from "../../../platform/ui/Field.tsx";
import { TimeField } from "../../../platform/ui/TimeField.tsx";
import { zoneOf } from "../../courses/timeZone.ts";
import { type Evaluation, isTemplate } from "../evaluations.ts";
import type { SettingsDraft } from "../settings/draft.ts";
import { percentIn, type Values } from "../settings/values.ts";

function consequence({ dueAt, closesAt, latePenalty }: Values, evaluation: Evaluation): string {
  const [perDay, floor] = [percentIn(latePenalty.percentPerDay), percentIn(latePenalty.floor)];
  const sentences = [];
  if (dueAt)
    sentences.push(closesAt ? t`Late work is taken until the close.` : t`Late work is taken until you close it.`);
  else if (!perDay) return t`With a due date before the close, work in between is late, and can cost points.`;
  else if (!isTemplate(evaluation)) sentences.push(t`Only a student who has a due date can be late.`);

  if (!perDay) return [...sentences, t`It costs nothing.`].join(" ");
  const kept = (days: number) => percent(Math.max(floor ?? 0, 100 - days * perDay), { maximumFractionDigits: 2 });
  const [cost, keptAtFirst, keptLater] = [percent(perDay), kept(1), kept(3)];
  sentences.push(
    t`Each day begun costs ${cost} of a student’s total: they keep ${keptAtFirst} of it a minute late, and ${keptLater} on the third day.`,
  );
  if (floor) sentences.push(t`They always keep ${{ percent: percent(floor) }}.`);
  return sentences.join(" ");
}

export function LateFields({ evaluation, draft: { values, set } }: { evaluation: Evaluation; draft: SettingsDraft }) {
  const { latePenalty } = values;
  const wiring = (name: keyof typeof latePenalty) => ({
    name: `latePenalty.${name}`,
    inputMode: "decimal" as const,
    autoComplete: "off",
    value: latePenalty[name],
    onChange: ({ target }: { target: { value: string } }) =>
      set({ latePenalty: { ...latePenalty, [name]: target.value } }),
  });
  return (
    <div className="stack tight">
      <fieldset className="columns" disabled={evaluation.state === "released"}>
        {!isTemplate(evaluation) && (
          <TimeField
            label={t({ message: "Due", context: "deadline" })}
            name="dueAt"
            zone={zoneOf(evaluation)}
            value={values.dueAt}
            onChange={(dueAt) => set({ dueAt })}
          />
        )}
        <TextField label={t`Cost of a late day, in percent`} {...wiring("percentPerDay")} />
        <TextField label={t`Always kept, in percent`} disabled={!latePenalty.percentPerDay} {...wiring("floor")} />
      </fieldset>
      <p className="muted small" aria-live="polite">
        {consequence(values, evaluation)}
      </p>
    </div>
  );
}
