import { t } from "@lingui/core/macro";
import { useQuery } from "@tanstack/react-query";
import type { Me } from "../../../identity/account/session.ts";
import { api, byId, hasStatus, reply } from "../../../platform/api/client.ts";
import { queryClient } from "../../../platform/api/queries.ts";
import { toast } from "../../../platform/ui/Toast.tsx";
import { refreshStudent, useAttemptInView } from "../exam.ts";
import { attendToFiles, fileOutboxOf } from "../files/outboxes.ts";
import { attemptsWithAbsences, reportAbsences } from "../room/absences.ts";
import { deliver } from "./deliver.ts";
import { remainderReport, reportNothingLeft } from "./remainder.ts";
import { attemptsWithDrafts, countSetAside, countUnsent } from "./shelf.ts";

const LOOK_EVERY_MS = 10_000;
/** For an attempt that is released or gone. Either can be undone, and an attempt is reopened for a minute at least. */
const REST_MS = 45_000;

const SET_ASIDE = t`An answer that you gave here was not saved, because you changed that question on another device. To see both, continue your exam here.`;

const restsUntil = new Map<number, number>();

async function attendTo(userId: number, attemptId: number) {
  const rest = () => restsUntil.set(attemptId, performance.now() + REST_MS);
  const [before, setAside] = [countUnsent(userId, attemptId), countSetAside(userId, attemptId)];
  try {
    const delivery = await deliver(userId, attemptId);
    if (!delivery) return;
    if (delivery.saved > 0) fileOutboxOf(userId, attemptId).retry("unnamed", "late");
    const after = countUnsent(userId, attemptId);
    if (after < before) refreshStudent();
    if (!delivery.attempt) {
      if (countSetAside(userId, attemptId) > setAside) toast(SET_ASIDE);
      else if (after < before) toast(t`Your exam is on another device. Answers that you gave here are now saved.`);
      return;
    }
    const { title, endedAt, isRehearsal, evaluationId } = delivery.attempt;
    if (delivery.saved > 0 && before > 0 && after === 0) toast(t`Your unsent answers to “${title}” are now saved.`);
    if (!endedAt) return after === 0 && before > 0 ? reportNothingLeft(attemptId) : undefined;
    if (!isRehearsal) void queryClient.prefetchQuery(remainderReport(delivery.attempt, after > 0));
    const lobby = isRehearsal ? null : await reply(api.GET("/app/api/evaluations/{id}/lobby", byId(evaluationId)));
    if (!lobby || lobby.state === "released") rest();
  } catch (error) {
    // After any other failure, the next look tries again.
    if (hasStatus(error, 404)) rest();
  }
}

/** On whatever page is open, sends the answers that this browser keeps for the student, once the server takes them. Their files and absences go too. */
export function useDelivery(me: Me | null | undefined) {
  // An attempt's own page sends its answers itself.
  const inPlayer = useAttemptInView();
  const userId = me?.credential === "browser" && !me.viewedBy ? me.id : undefined;
  useQuery({
    queryKey: ["delivery", userId, inPlayer],
    enabled: userId !== undefined,
    async queryFn() {
      if (userId === undefined) return null;
      const isDue = (id: number) => id !== inPlayer && performance.now() >= (restsUntil.get(id) ?? 0);
      void attendToFiles(userId);
      await Promise.all([
        ...attemptsWithDrafts(userId)
          .filter(isDue)
          .map((id) => attendTo(userId, id)),
        ...attemptsWithAbsences(userId).map((id) => reportAbsences(userId, id)),
      ]);
      return null;
    },
    refetchInterval: LOOK_EVERY_MS,
    refetchIntervalInBackground: true,
    gcTime: 0,
  });
}
