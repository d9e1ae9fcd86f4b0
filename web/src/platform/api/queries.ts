import { MutationCache, QueryCache, QueryClient } from "@tanstack/react-query";
import { ApiError, hasStatus } from "./client.ts";
import { NoReply, whenInDoubt } from "./request.ts";

export const ME_KEY = ["me"];

/** A sign-in can end at any time, and asking again who we are leads to the sign-in page. */
function onError(error: Error) {
  if (hasStatus(error, 401)) refresh(ME_KEY);
}

/** A read that ran out of time has kept its reader waiting already, so it gets only one more try. */
function isWorthRetrying(failures: number, error: Error): boolean {
  if (error instanceof ApiError && error.status < 500) return false;
  return failures < (error instanceof NoReply && error.isLate ? 1 : 2);
}

export const queryClient = new QueryClient({
  queryCache: new QueryCache({ onError }),
  mutationCache: new MutationCache({ onError }),
  defaultOptions: {
    // A server on this very machine is there even when the browser says that it is offline.
    queries: {
      networkMode: "always",
      refetchOnReconnect: true,
      retry: isWorthRetrying,
    },
    mutations: { networkMode: "always" },
  },
});

// What is loading or has failed is left out, or two reads that are sent as a POST could set each other off for ever.
whenInDoubt(() =>
  queryClient.invalidateQueries({
    predicate: ({ state }) => state.status === "success" && state.fetchStatus === "idle",
  }),
);

export function refresh(queryKey: readonly unknown[]): Promise<void> {
  return queryClient.invalidateQueries({ queryKey });
}
