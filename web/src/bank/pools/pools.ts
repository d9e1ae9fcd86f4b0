import { t } from "@lingui/core/macro";
import { queryOptions, useQuery } from "@tanstack/react-query";
import { api, byId, reply, type Schemas } from "../../platform/api/client.ts";
import { queryClient, refresh } from "../../platform/api/queries.ts";

export type Pool = Schemas["Pool"];
export type PoolRole = Schemas["PoolRole"];

export const POOL_ROLE_NAMES: Record<PoolRole, string> = {
  reader: t`Reader`,
  contributor: t`Contributor`,
  owner: t`Owner`,
};

/** These only spare people a refusal: the server decides. */
export const mayEdit = ({ role }: Pool) => role !== "reader";
export const mayManage = ({ role }: Pool) => role === "owner";

export const poolAddress = (id: number) => `/pools/${id}`;
export const questionAddress = (poolId: number, id: number | "new") => `/pools/${poolId}/questions/${id}`;

/** The key of every query about pools starts with this. One change can show in a list, a count and the trash. */
export const POOLS_KEY = ["pools"];
export const poolKey = (id: number, ...part: unknown[]) => [...POOLS_KEY, id, ...part];
export const refreshPools = () => refresh(POOLS_KEY);

export const poolsQuery = queryOptions({ queryKey: POOLS_KEY, queryFn: () => reply(api.GET("/app/api/pools")) });

export const usePool = (id: number) =>
  useQuery({ queryKey: poolKey(id), queryFn: () => reply(api.GET("/app/api/pools/{id}", byId(id))) });

export const useTags = (id: number) =>
  useQuery({ queryKey: poolKey(id, "tags"), queryFn: () => reply(api.GET("/app/api/pools/{id}/tags", byId(id))) });

export const createPool = (name: string) => reply(api.POST("/app/api/pools", { body: { name } }));

/** For a pool that is gone, so that the home page never shows it again. */
export function forgetPool(id: number) {
  queryClient.removeQueries({ queryKey: poolKey(id) });
  queryClient.setQueryData(poolsQuery.queryKey, (pools) => pools?.filter((pool) => pool.id !== id));
}
