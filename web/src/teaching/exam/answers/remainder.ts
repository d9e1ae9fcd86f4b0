import { queryOptions } from "@tanstack/react-query";
import { api, asRepeated, byId, isPassing, reply } from "../../../platform/api/client.ts";
import type { Attempt } from "../exam.ts";

/** Tells the teacher's Live tab, once for each ending of an attempt, whether answers stayed behind in this browser. */
export const remainderReport = ({ id, endedAt }: Attempt, hasUnsent: boolean) =>
  queryOptions({
    queryKey: ["remainder", id, endedAt, hasUnsent],
    async queryFn() {
      await reply(api.PUT("/app/api/attempts/{id}/remainder", { ...byId(id), body: { hasUnsent }, ...asRepeated() }));
      return null;
    },
    staleTime: "static",
    retry: (_, error) => isPassing(error),
    retryDelay: 3000,
  });

/** For a page that leaves an open attempt with every answer saved. If this is lost, the teacher is only more careful. */
export function reportNothingLeft(id: number) {
  const options = { ...byId(id), body: { hasUnsent: false }, keepalive: true, ...asRepeated() };
  api.PUT("/app/api/attempts/{id}/remainder", options).catch(() => undefined);
}
