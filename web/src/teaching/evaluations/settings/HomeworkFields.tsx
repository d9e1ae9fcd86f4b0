import { plural, t } from "@lingui/core/macro";
import { percent } from "../../../platform/language/format.ts";
import { Choices } from "../../../platform/ui/Choices.tsx";
import { Disclosure } from "../../../platform/ui/Disclosure.tsx";
import { TextField } from "../../../platform/ui/Field.tsx";
import { SHOW_KEYS } from "./choices.ts";
import type { SettingsDraft } from "./draft.ts";
import { percentIn, type Values } from "./values.ts";

function checking({ tries, tryPenalty }: Values): string {
  if (!Number(tries)) return t`Students learn what is right only after they hand in.`;
  const penalty = percentIn(tryPenalty);
  const cost = penalty
    ? t`Each wrong check costs ${{ percent: percent(penalty) }} of the question’s points, and gives its next hint.`
    : t`A wrong check costs no points, and gives the question’s next hint.`;
  const checks = t`Students check their answers as they work, with ${plural({ count: Number(tries) }, { one: "# try", other: "# tries" })} at each question.`;
  return `${checks} ${cost}`;
}

function keys({ feedback, showKeys, closesAt }: Values): string {
  if (feedback !== "full") return t`With the choice above, they never see the keys.`;
  if (showKeys === "attempt") return t`They see the keys after each attempt.`;
  return closesAt ? t`They see the keys once it has closed for everyone.` : t`They see the keys once you close it.`;
}

/** An exercise's tries, and when it shows its keys. */
export function HomeworkFields({ draft: { values, set }, hasBegun }: { draft: SettingsDraft; hasBegun: boolean }) {
  return (
    <div className="stack tight">
      <Disclosure summary={t`Tries and keys`}>
        <fieldset className="columns" disabled={hasBegun}>
          <TextField
            label={t`Tries at each question`}
            hint={hasBegun ? t`A student has begun, so this is fixed.` : t`Empty is no checking.`}
            type="number"
            min={1}
            max={20}
            name="tries"
            value={values.tries}
            onChange={({ target }) => set({ tries: target.value })}
          />
          <TextField
            label={t`Cost of a wrong check, in percent`}
            inputMode="decimal"
            autoComplete="off"
            name="tryPenalty"
            disabled={!values.tries}
            value={values.tryPenalty}
            onChange={({ target }) => set({ tryPenalty: target.value })}
          />
        </fieldset>
        <Choices
          legend={t`Show the keys and explanations`}
          inline
          choices={SHOW_KEYS}
          value={values.showKeys}
          onChange={(showKeys) => set({ showKeys })}
        />
      </Disclosure>
      <p className="muted small" aria-live="polite">
        {checking(values)} {keys(values)}
      </p>
    </div>
  );
}
