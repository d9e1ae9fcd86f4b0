import { t } from "@lingui/core/macro";
import { percent } from "../../../platform/language/format.ts";
import { Notice } from "../../../platform/ui/Notice.tsx";
import type { Lobby } from "../exam.ts";
import { standing } from "../standing.ts";
import { when } from "../words.ts";

/** What late work costs, as one of an evaluation's terms. */
export function lateTerm({ dueAt, latePenalty, lateWaived }: Lobby): string | undefined {
  if (!dueAt || !latePenalty) return undefined;
  if (lateWaived) return t`Costs you nothing`;
  const { percentPerDay, floor } = latePenalty;
  const daily = percent(percentPerDay);
  return floor
    ? t`Costs ${{ percent: daily }} of your total for each day begun, and ${{ most: percent(100 - floor) }} at most`
    : t`Costs ${{ percent: daily }} of your total for each day begun`;
}

/** What it would cost to work on it now. */
export function LateNotice({ lobby }: { lobby: Lobby }) {
  const { dueAt, lateCostNow, lateWaived, openAttemptId } = lobby;
  if (!dueAt || !lateCostNow || lateWaived || standing(lobby).group !== "open") return null;
  return (
    <Notice tone="warning">
      {t`It was due at ${{ when: when(dueAt) }}.`}{" "}
      {openAttemptId
        ? t`Changing an answer now costs ${{ percent: percent(lateCostNow) }} of your whole total. Handing in what you have costs nothing more.`
        : t`If you answer now, ${{ percent: percent(lateCostNow) }} is taken off this attempt’s total.`}
    </Notice>
  );
}
