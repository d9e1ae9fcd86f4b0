import { queryOptions, useQuery } from "@tanstack/react-query";
import { createContext, use } from "react";
import { api, hasStatus, reply, type Schemas } from "../../platform/api/client.ts";
import { ME_KEY, queryClient } from "../../platform/api/queries.ts";
import { keepChoice } from "../../platform/language/locale.ts";

export type Me = Schemas["Me"];

/** Null when nobody is signed in. */
const meQuery = queryOptions({
  queryKey: ME_KEY,
  queryFn: () => reply(api.GET("/app/api/me")).catch((error) => (hasStatus(error, 401) ? null : Promise.reject(error))),
  staleTime: 10_000,
});

export const useVisitor = () => useQuery(meQuery);

export const useSite = () =>
  useQuery({ queryKey: ["site"], queryFn: () => reply(api.GET("/app/api/site")), staleTime: Infinity });

export const MeContext = createContext<Me | null>(null);

/** For a component under `SignedIn`. */
export function useMe(): Me {
  const me = use(MeContext);
  if (!me) throw new Error("useMe needs a SignedIn above it.");
  return me;
}

/** The account for which the device may keep things. What an admin sees of other people's is never kept. */
export const keeperOf = (me: Me | null | undefined) => (me && !me.viewedBy && !me.superPowersUntil ? me.id : undefined);

export function setMe(me: Me) {
  queryClient.setQueryData(meQuery.queryKey, me);
}

/** What was loaded so far may be another account's. */
export function enterAs(me: Me) {
  queryClient.removeQueries({ predicate: ({ queryKey }) => queryKey[0] !== ME_KEY[0] });
  setMe(me);
}

/** Loads a new document, so that nothing of this account stays in memory. `tidy` runs just before that. */
export async function signOut(destination = "/sign-in", tidy?: () => Promise<unknown>) {
  await reply(api.DELETE("/app/api/session"));
  await tidy?.();
  keepChoice(null);
  location.assign(destination);
}
