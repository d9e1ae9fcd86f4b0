import { t } from "@lingui/core/macro";
import { Checkbox } from "../../../platform/ui/Checkbox.tsx";
import { Disclosure } from "../../../platform/ui/Disclosure.tsx";
import { FIXED } from "./choices.ts";
import type { SettingsDraft } from "./draft.ts";

/** It is closed while these are as a new evaluation has them. */
export function MarkingFields({ draft: { values, set }, hasBegun }: { draft: SettingsDraft; hasBegun: boolean }) {
  const tick = (name: "shuffleItems" | "shuffleChoices" | "negativeMarking") => ({
    checked: values[name],
    disabled: hasBegun,
    onChange: (isChecked: boolean) => set({ [name]: isChecked }),
  });
  return (
    <Disclosure
      summary={t`Shuffling and negative marking`}
      startsOpen={values.shuffleItems || !values.shuffleChoices || values.negativeMarking}
    >
      <div className="stack tight">
        <Checkbox label={t`Shuffle the questions for each student`} {...tick("shuffleItems")} />
        <Checkbox label={t`Shuffle the choices for each student`} {...tick("shuffleChoices")} />
        <Checkbox
          label={t`Negative marking: a wrong choice costs points, so that guessing gains nothing`}
          {...tick("negativeMarking")}
        />
        {hasBegun && <p className="muted small">{FIXED}</p>}
      </div>
    </Disclosure>
  );
}
