import { t } from "@lingui/core/macro";
import { api, byId, reply, type Schemas } from "../../../platform/api/client.ts";
import type { PoolRole } from "../pools.ts";

export type Member = Schemas["Member"];

/** Also changes the role of someone who has one. */
export const share = (poolId: number, email: string, role: PoolRole) =>
  reply(api.PUT("/app/api/pools/{id}/members", { ...byId(poolId), body: { email, role } }));

export const unshare = (id: number, userId: number) =>
  reply(api.DELETE("/app/api/pools/{id}/members/{userId}", { params: { path: { id, userId } } }));

/** Undoes a removal, and gives the words for that. */
export async function bringBack(id: number, userId: number): Promise<string> {
  const params = { path: { id, userId } };
  const { name } = await reply(api.POST("/app/api/pools/{id}/members/{userId}/restore", { params }));
  return t`${name} is back.`;
}

/** A course that lets its staff edit the quiz outranks the role of reader. */
export const editsThroughCourse = ({ role, courseRole }: Member) => role === "reader" && courseRole === "contributor";
