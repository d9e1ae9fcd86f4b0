import { t } from "@lingui/core/macro";
import { Trans } from "@lingui/react/macro";
import { spelledZone } from "../../../platform/text/zones.ts";
import { TextField } from "../../../platform/ui/Field.tsx";
import { TimeField } from "../../../platform/ui/TimeField.tsx";
import { zoneOf } from "../../courses/timeZone.ts";
import { span } from "../../exam/words.ts";
import { type Evaluation, momentIn } from "../evaluations.ts";
import { CodeField } from "../room/CodeField.tsx";
import type { Terms } from "./terms.ts";

interface TermFieldsProps {
  evaluation: Evaluation;
  terms: Terms;
  /** They are one student's, who may be in a group with an exception too. */
  isOwn: boolean;
  onChange(terms: Terms): void;
}

export function TermFields({ evaluation, terms, isOwn, onChange }: TermFieldsProps) {
  const { mode, opensAt, movedClose, dueAt, latePenalty, durationS, maxAttempts } = evaluation;
  const zone = zoneOf(evaluation);
  const usual = (setting: string | number | null) => setting !== null && t`For the others: ${setting}`;
  const time = (label: string, name: "opensAt" | "closesAt" | "dueAt", common: string | null) => (
    <TimeField
      {...{ label, name, zone }}
      hint={usual(common && momentIn(evaluation, common))}
      value={terms[name]}
      onChange={(value) => onChange({ ...terms, [name]: value })}
    />
  );
  const text = (name: "durationS" | "maxAttempts") => ({
    name,
    autoComplete: "off",
    value: terms[name],
    onChange: ({ target }: { target: { value: string } }) => onChange({ ...terms, [name]: target.value }),
  });
  return (
    <>
      <p className="muted small">
        {isOwn
          ? t`What you leave empty is as for their group, or else as for everyone.`
          : t`What you leave empty is as for everyone.`}{" "}
        <Trans>Times are in {{ zone: spelledZone(zone) }}.</Trans>
      </p>
      <div className="columns">
        {time(t`Opens`, "opensAt", opensAt)}
        {time(t`Closes`, "closesAt", movedClose)}
        {(dueAt || latePenalty || terms.dueAt) && time(t({ message: "Due", context: "deadline" }), "dueAt", dueAt)}
        <TextField
          label={t`Duration, in minutes`}
          hint={usual(durationS && span(durationS))}
          inputMode="decimal"
          {...text("durationS")}
        />
        {mode === "exercise" && (
          <TextField
            label={t`Attempts allowed`}
            hint={usual(maxAttempts)}
            type="number"
            min={1}
            max={1000}
            {...text("maxAttempts")}
          />
        )}
      </div>
      <CodeField
        hint={t`With a code of their own, the others’ code does not let them in.`}
        value={terms.accessCode}
        onChange={(accessCode) => onChange({ ...terms, accessCode })}
      />
    </>
  );
}
