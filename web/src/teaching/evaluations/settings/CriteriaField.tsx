import { t } from "@lingui/core/macro";
import { Checkbox } from "../../../platform/ui/Checkbox.tsx";
import type { SettingsDraft } from "./draft.ts";

/** Criteria show beside each question's points, so without those there is nothing to choose. */
export function CriteriaField({ draft: { values, set } }: { draft: SettingsDraft }) {
  if (values.feedback === "none" || values.feedback === "grade") return null;
  return (
    <div className="stack tight">
      <Checkbox
        label={t`Show students the criteria that were ticked in their open answers`}
        checked={values.showCriteria}
        onChange={(showCriteria) => set({ showCriteria })}
      />
      {values.showCriteria && (
        <p className="muted small">
          {values.showKeys === "close"
            ? t`They see them once it is closed, because criteria tell what a good answer holds.`
            : t`They see them with their points. Criteria tell what a good answer holds.`}
        </p>
      )}
    </div>
  );
}
