import { useQuery } from "@tanstack/react-query";
import { api, type BodyOf, byId, reply, type Schemas } from "../../platform/api/client.ts";
import { ME_KEY, refresh } from "../../platform/api/queries.ts";

export type Account = Schemas["Account"];
type Changes = BodyOf<"/app/api/admin/users/{id}", "patch">;

export const ACCOUNTS_KEY = ["accounts"];

export const useAccounts = () =>
  useQuery({ queryKey: ACCOUNTS_KEY, queryFn: () => reply(api.GET("/app/api/admin/users")) });

export async function changeAccount(id: number, changes: Changes) {
  const account = await reply(api.PATCH("/app/api/admin/users/{id}", { ...byId(id), body: changes }));
  // The account may be the admin's own.
  await Promise.all([refresh(ACCOUNTS_KEY), refresh(ME_KEY)]);
  return account;
}
