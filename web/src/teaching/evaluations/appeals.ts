import { plural } from "@lingui/core/macro";
import { queryOptions, useQuery } from "@tanstack/react-query";
import { useMe } from "../../identity/account/session.ts";
import { api, reply } from "../../platform/api/client.ts";
import { refresh } from "../../platform/api/queries.ts";
import { type Evaluation, isOver } from "./evaluations.ts";

const WAITING_KEY = ["waiting appeals"];

export const appealsAddress = (evaluationId: number, appealId?: number) =>
  `/evaluations/${evaluationId}/appeals${appealId === undefined ? "" : `/${appealId}`}`;

export const appealsKey = (evaluationId: number, ...part: unknown[]) => [
  "evaluations",
  evaluationId,
  "appeals",
  ...part,
];

export const refreshAppeals = (evaluationId: number) =>
  Promise.all([refresh(["evaluations", evaluationId]), refresh(WAITING_KEY)]);

export const fetchAppeals = (id: number, query: { offset?: number; limit: number }) =>
  reply(api.GET("/app/api/evaluations/{id}/appeals", { params: { path: { id }, query } }));

/** Its period, and how many appeals wait or were answered. */
export const appealCountsQuery = ({ id, state, hasBegun }: Evaluation) =>
  queryOptions({
    queryKey: appealsKey(id, "counts"),
    queryFn: () => fetchAppeals(id, { limit: 0 }),
    enabled: isOver(state) && hasBegun,
  });

/** Students can contest only the points that they are shown. */
export const showsQuestions = ({ feedback }: Evaluation) => feedback === "points" || feedback === "full";

export function useWaitingAppeals() {
  const { credential, role } = useMe();
  return useQuery({
    queryKey: WAITING_KEY,
    queryFn: () => reply(api.GET("/app/api/me/waiting-appeals")),
    enabled: credential === "browser" && role !== "student",
  });
}

export const appealsWait = (waiting: number) =>
  plural({ count: waiting }, { one: "# appeal waits", other: "# appeals wait" });
