import { t } from "@lingui/core/macro";
import { useStored } from "../../../platform/ui/useStored.ts";
import { zoneOf } from "../../courses/timeZone.ts";
import type { Evaluation } from "../evaluations.ts";
import { type Values, valuesOf, withConsequences } from "./values.ts";

export type SettingsDraft = ReturnType<typeof useSettingsDraft>;

/** Changes that are not saved yet. They outlast a look at another tab of the page. */
export function useSettingsDraft(evaluation: Evaluation) {
  const [typed, store] = useStored<Partial<Values>>("sessionStorage", `evaluation-${evaluation.id}-settings`, {});
  const saved = valuesOf(evaluation, zoneOf(evaluation));
  const differs = ([name, value]: [string, unknown]) =>
    JSON.stringify(value) !== JSON.stringify(saved[name as keyof Values]);
  const changed: Partial<Values> = Object.fromEntries(Object.entries(typed).filter(differs));
  return {
    saved,
    changed,
    values: { ...saved, ...changed },
    isChanged: Object.keys(changed).length > 0,
    set: (values: Partial<Values>) =>
      store(() => ({ ...changed, ...withConsequences(values, { ...saved, ...changed }, saved) })),
    /** For an action that would go by the saved settings, while the page shows others. */
    requireSaved() {
      if (Object.keys(changed).length > 0) throw new Error(t`Save or discard your changes to the settings first.`);
    },
    discard: () => store(() => ({})),
  };
}
