import { plural, t } from "@lingui/core/macro";
import { queryOptions, useMutation } from "@tanstack/react-query";
import { useLocation } from "wouter";
import { POOLS_KEY, poolAddress, poolKey } from "../../bank/pools/pools.ts";
import { ownClock } from "../../identity/account/timeZone.ts";
import { api, type BodyOf, reply, type Schemas } from "../../platform/api/client.ts";
import { andList } from "../../platform/language/format.ts";
import { toastFailure } from "../../platform/ui/Toast.tsx";

export type Progress = Schemas["Progress"];
export type RunOptions = BodyOf<"/app/api/runs", "post">;

export const MODE_NAMES: Record<Schemas["RunMode"], string> = {
  due: t`Today’s work`,
  random: t`Random`,
  ordered: t`In order`,
  mistakes: t`Mistakes`,
};

export const practiceAddress = (poolId: number) => `${poolAddress(poolId)}/practice`;
export const progressAddress = (poolId: number) => `${practiceAddress(poolId)}/progress`;
export const runAddress = (id: number) => `/runs/${id}`;

/** Every answer changes these, so they are never kept for a later visit. */
const NOT_KEPT = { gcTime: 0 };

export const progressQuery = (poolId: number) =>
  queryOptions({
    queryKey: poolKey(poolId, "progress"),
    queryFn: async () => reply(api.GET("/app/api/progress", { params: { query: { poolId, ...(await ownClock()) } } })),
    ...NOT_KEPT,
  });

export const agendaQuery = queryOptions({
  queryKey: [...POOLS_KEY, "agenda"],
  queryFn: async () => reply(api.GET("/app/api/agenda", { params: { query: await ownClock() } })),
  ...NOT_KEPT,
});

/** Starts a run, and goes to it. */
export function useBegin() {
  const [, navigate] = useLocation();
  return async (options: RunOptions) => {
    const { id } = await reply(api.POST("/app/api/runs", { body: { ...options, ...(await ownClock()) } }));
    navigate(runAddress(id));
  };
}

/** For a button that starts a run with no form around it. */
export const useStart = () => useMutation({ mutationFn: useBegin(), onError: toastFailure });

export const sizeOf = (load: Schemas["Load"]) => load.new + load.reviews;

/** As "20 new questions and 1 review". */
export function inWords(load: Schemas["Load"]): string {
  const parts = [
    load.new > 0 && plural({ count: load.new }, { one: "# new question", other: "# new questions" }),
    load.reviews > 0 && plural({ count: load.reviews }, { one: "# review", other: "# reviews" }),
  ];
  return andList(parts.filter((part) => part !== false));
}

export const nothingLeft = ({ isRestDay }: { isRestDay: boolean }) => (isRestDay ? t`A rest day` : t`Done for today`);

export const aboutMinutes = (count: number) => plural(count, { one: "About # minute", other: "About # minutes" });
