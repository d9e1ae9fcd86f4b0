import { t } from "@lingui/core/macro";
import type { Tone } from "../../platform/ui/Icon.tsx";
import type { Lobby } from "./exam.ts";

export interface Standing {
  group: "open" | "coming" | "past";
  label: string;
  tone: Tone;
}

/** Where a student stands with an evaluation, in a word or two. */
export function standing({ state, openAttemptId, canStart, attempts, attemptsLeft }: Lobby): Standing {
  if (state === "paused" && (openAttemptId || attemptsLeft !== 0)) {
    return { group: "open", label: t`Paused`, tone: "warning" };
  }
  if (openAttemptId) return { group: "open", label: t`Begun`, tone: "warning" };
  if (canStart) return { group: "open", label: t({ message: "Open", context: "state" }), tone: "accent" };
  if (state === "scheduled") return { group: "coming", label: t`Not open yet`, tone: "neutral" };
  if (attempts.some(({ waitsForGrading }) => waitsForGrading))
    return { group: "past", label: t`Being graded`, tone: "neutral" };
  if (attempts.some(({ hasReview }) => hasReview)) return { group: "past", label: t`Results are out`, tone: "success" };
  const last = attempts.at(-1);
  return { group: "past", label: last ? (last.isHandedIn ? t`Handed in` : t`Ended`) : t`Closed`, tone: "neutral" };
}

export const MODE_NAMES = { exam: t`Exam`, exercise: t`Exercise` };
