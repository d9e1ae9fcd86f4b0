import { t } from "@lingui/core/macro";
import { queryOptions } from "@tanstack/react-query";
import { api, byId, reply, type Schemas } from "../../../platform/api/client.ts";
import type { Tone } from "../../../platform/ui/Icon.tsx";

export type Live = Schemas["Live"];
export type LiveStudent = Schemas["LiveStudent"];

/** Each event restarts this wait, so the page asks only while its stream is silent. */
const SILENCE_MS = 5000;

export const liveQuery = (id: number) =>
  queryOptions({
    queryKey: ["evaluations", id, "live"],
    queryFn: () => reply(api.GET("/app/api/evaluations/{id}/live", byId(id))),
    refetchInterval: SILENCE_MS,
    gcTime: 0,
  });

export const STATUSES = {
  "Not joined": "warning",
  "Not begun": "neutral",
  "Sits later": "neutral",
  "Sitting over": "neutral",
  Working: "accent",
  Offline: "danger",
  "Answers unsent": "danger",
  "Not heard from": "warning",
  Finished: "success",
} satisfies Record<string, Tone>;

export type Status = keyof typeof STATUSES;

export function statusOf({ hasJoined, attempt, state }: LiveStudent, live: Live): Status {
  if (!attempt && state !== live.state && state === "scheduled") return t`Sits later`;
  if (!attempt && state !== live.state && state === "closed") return t`Sitting over`;
  if (!attempt) return hasJoined ? t`Not begun` : t`Not joined`;
  if (attempt.endedAt && attempt.hasUnsent !== false) return attempt.hasUnsent ? t`Answers unsent` : t`Not heard from`;
  if (attempt.endedAt) return t`Finished`;
  return attempt.offline ? t`Offline` : t`Working`;
}

export const ranOutOfTime = ({ attempt }: LiveStudent) =>
  Boolean(attempt?.endedAt) && attempt?.endedAt === attempt?.deadline;

/** Only a class that has them is shown these. */
export const RARE_STATUSES: string[] = [
  t`Sits later`,
  t`Sitting over`,
  t`Answers unsent`,
  t`Not heard from`,
] satisfies Status[];

export const mayHaveUnsent = ({ attempt }: LiveStudent) => Boolean(attempt?.endedAt) && attempt?.hasUnsent !== false;
