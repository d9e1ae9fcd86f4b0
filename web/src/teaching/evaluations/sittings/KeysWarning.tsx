import { t } from "@lingui/core/macro";
import { Button } from "../../../platform/ui/Button.tsx";
import { Notice } from "../../../platform/ui/Notice.tsx";
import type { Evaluation } from "../evaluations.ts";
import type { SettingsDraft } from "../settings/draft.ts";

export const showsKeysEarly = ({ mode, feedback, showKeys }: Pick<Evaluation, "mode" | "feedback" | "showKeys">) =>
  mode === "exercise" && feedback === "full" && showKeys === "attempt";

export const KEYS_WARNING = t`This exercise shows its keys after each attempt, so a student who has finished can pass them to those with later dates.`;

export function KeysWarning({ evaluation, draft }: { evaluation: Evaluation; draft: SettingsDraft }) {
  if (!evaluation.hasExceptions || !showsKeysEarly(draft.values)) return null;
  return (
    <Notice tone="warning">
      <div className="heading-row">
        <p>{KEYS_WARNING}</p>
        <Button small onClick={() => draft.set({ showKeys: "close" })}>
          {t`Wait for the last close`}
        </Button>
      </div>
    </Notice>
  );
}
