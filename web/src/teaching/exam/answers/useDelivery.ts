import { useQuery } from "@tanstack/react-query";
import { useRoute } from "wouter";
import type { Me } from "../../../identity/account/session.ts";
import { api, byId, hasStatus, reply } from "../../../platform/api/client.ts";
import { queryClient } from "../../../platform/api/queries.ts";
import { toast } from "../../../platform/ui/Toast.tsx";
import { refreshStudent } from "../exam.ts";
import { deliver } from "./deliver.ts";
import { remainderReport, reportNothingLeft } from "./remainder.ts";
import { attemptsWithDrafts, countUnsent } from "./shelf.ts";

const LOOK_EVERY_MS = 10_000;
/** For an attempt that is released or gone. Either can be undone, and an attempt is reopened for a minute at least. */
const REST_MS = 45_000;

const restsUntil = new Map<number, number>();

async function attendTo(userId: number, attemptId: number) {
  const rest = () => restsUntil.set(attemptId, performance.now() + REST_MS);
  const before = countUnsent(userId, attemptId);
  try {
    const delivery = await deliver(userId, attemptId);
    if (!delivery) return;
    const { title, endedAt, isRehearsal, evaluationId } = delivery.attempt;
    const after = countUnsent(userId, attemptId);
    if (after < before) refreshStudent();
    if (delivery.saved > 0 && before > 0 && after === 0) toast(`Your unsent answers to “${title}” are now saved.`);
    if (!endedAt) return after === 0 && before > 0 ? reportNothingLeft(attemptId) : undefined;
    if (!isRehearsal) void queryClient.prefetchQuery(remainderReport(delivery.attempt, after > 0));
    const lobby = isRehearsal ? null : await reply(api.GET("/app/api/evaluations/{id}/lobby", byId(evaluationId)));
    if (!lobby || lobby.state === "released") rest();
  } catch (error) {
    // After any other failure, the next look tries again.
    if (hasStatus(error, 404)) rest();
  }
}

/** On whatever page is open, sends the answers that this browser keeps for the student, once the server takes them. */
export function useDelivery(me: Me | null | undefined) {
  // An attempt's own page sends its answers itself.
  const inPlayer = Number(useRoute("/attempts/:id")[1]?.id ?? 0);
  const userId = me?.credential === "browser" && !me.viewedBy ? me.id : undefined;
  useQuery({
    queryKey: ["delivery", userId, inPlayer],
    enabled: userId !== undefined,
    async queryFn() {
      if (userId === undefined) return null;
      const isDue = (id: number) => id !== inPlayer && performance.now() >= (restsUntil.get(id) ?? 0);
      await Promise.all(
        attemptsWithDrafts(userId)
          .filter(isDue)
          .map((id) => attendTo(userId, id)),
      );
      return null;
    },
    refetchInterval: LOOK_EVERY_MS,
    refetchIntervalInBackground: true,
    gcTime: 0,
  });
}
