import { t } from "@lingui/core/macro";
import { Notice } from "../../../platform/ui/Notice.tsx";
import type { Lobby } from "../exam.ts";
import { standing } from "../standing.ts";
import { moment } from "../words.ts";

/** What late work costs, as one of an evaluation's terms. */
export function lateTerm({ dueAt, latePenalty, lateWaived }: Lobby): string | undefined {
  if (!dueAt || !latePenalty) return undefined;
  if (lateWaived) return t`Costs you nothing`;
  const { percentPerDay, floor } = latePenalty;
  return floor
    ? t`Costs ${percentPerDay}% of your total for each day begun, and ${{ value: 100 - floor }}% at most`
    : t`Costs ${percentPerDay}% of your total for each day begun`;
}

/** What it would cost to work on it now. */
export function LateNotice({ lobby }: { lobby: Lobby }) {
  const { dueAt, lateCostNow, lateWaived, openAttemptId } = lobby;
  if (!dueAt || !lateCostNow || lateWaived || standing(lobby).group !== "open") return null;
  return (
    <Notice tone="warning">
      {openAttemptId
        ? t`It was due at ${{ dueAt: moment(dueAt) }}. Changing an answer now costs ${lateCostNow}% of your whole total. Handing in what you have costs nothing more.`
        : t`It was due at ${{ dueAt: moment(dueAt) }}. If you answer now, ${lateCostNow}% is taken off this attempt’s total.`}
    </Notice>
  );
}
