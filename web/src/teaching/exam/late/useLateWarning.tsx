import { t } from "@lingui/core/macro";
import { Trans } from "@lingui/react/macro";
import { useEffect, useState } from "react";
import { serverNow } from "../../../platform/api/clock.ts";
import { percent } from "../../../platform/language/format.ts";
import { Button } from "../../../platform/ui/Button.tsx";
import { Dialog, DialogActions } from "../../../platform/ui/Dialog.tsx";
import { useStored } from "../../../platform/ui/useStored.ts";
import type { Attempt } from "../exam.ts";
import { when } from "../words.ts";
import { lateCost } from "./cost.ts";

/** `unlessLate` makes a change to an answer, but asks first if that costs more than the student has agreed to. */
export function useLateWarning(attempt: Attempt) {
  const [agreed, agree] = useStored("sessionStorage", `attempt-${attempt.id}-late`, 0);
  const [asked, setAsked] = useState<{ cost: number; change(): void; field: Element | null }>();
  const close = () => setAsked(undefined);

  // Chromium gives a field its focus back after a dialog, but not its caret, and typing then goes nowhere.
  const field = asked?.field;
  useEffect(() => {
    if (!(field instanceof HTMLElement)) return;
    return () => {
      field.blur();
      field.focus();
    };
  }, [field]);

  function unlessLate(change: () => void) {
    const cost = attempt.isRehearsal ? 0 : lateCost(attempt, serverNow());
    if (cost > agreed) setAsked({ cost, change, field: document.activeElement });
    else change();
  }

  function goOn() {
    agree(() => asked?.cost ?? agreed);
    asked?.change();
    close();
  }

  const cost = percent(asked?.cost ?? 0);
  const warning = asked && attempt.dueAt && (
    <Dialog title={t`Change an answer late?`} onClose={close}>
      <p>
        <Trans>
          This was due at {{ when: when(attempt.dueAt) }}. Changing an answer now costs <strong>{cost}</strong> of your
          whole total, and not only of this question.
        </Trans>
      </p>
      <p>{t`Reading, flagging and handing in what you have cost nothing more.`}</p>
      <DialogActions>
        <Button onClick={close}>{t`Leave it as it is`}</Button>
        <Button variant="primary" onClick={goOn}>
          {t`Change it`}
        </Button>
      </DialogActions>
    </Dialog>
  );
  return { unlessLate, warning };
}
