import { t } from "@lingui/core/macro";
import { useLocation } from "wouter";
import type { Holdings } from "../device/holdings.ts";
import { askToPersist, databaseOf, type KeptQuiz } from "../device/store.ts";
import { MAX_QUESTIONS, type Sitting, sittingAddress } from "./sitting.ts";

/** Starts a sitting of these questions, and goes to it. */
export function useBegin({ shelf: { list, clockOffsetMs } }: Holdings, { poolId, name }: KeptQuiz) {
  const [, navigate] = useLocation();
  return async (mode: Sitting["mode"], questionIds: number[]) => {
    if (questionIds.length === 0) throw new Error(t`No question on this device fits that choice.`);
    const sitting: Sitting = {
      key: crypto.randomUUID(),
      userId: list.userId,
      poolId,
      name,
      mode,
      keptAt: list.serverNow,
      clockOffsetMs,
      startedAt: Date.now(),
      questionIds: questionIds.slice(0, MAX_QUESTIONS),
      turns: [],
      isEnded: false,
    };
    askToPersist();
    await (await databaseOf(list.userId)).add("sittings", sitting);
    navigate(sittingAddress(sitting.key));
  };
}
