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

export type Status =
  "notJoined" | "notBegun" | "later" | "over" | "working" | "offline" | "unsent" | "silent" | "finished";

/** A rare one is counted only for a class that has it. */
export const STATUSES: Record<Status, { name: string; tone: Tone; isRare?: boolean }> = {
  notJoined: { name: t`Not joined`, tone: "warning" },
  notBegun: { name: t`Not begun`, tone: "neutral" },
  later: { name: t`Sits later`, tone: "neutral", isRare: true },
  over: { name: t`Sitting over`, tone: "neutral", isRare: true },
  working: { name: t`Working`, tone: "accent" },
  offline: { name: t`Offline`, tone: "danger" },
  unsent: { name: t`Answers unsent`, tone: "danger", isRare: true },
  silent: { name: t`Not heard from`, tone: "warning", isRare: true },
  finished: { name: t`Finished`, tone: "success" },
};

export function statusOf({ hasJoined, attempt, state }: LiveStudent, live: Live): Status {
  if (!attempt && state !== live.state && state === "scheduled") return "later";
  if (!attempt && state !== live.state && state === "closed") return "over";
  if (!attempt) return hasJoined ? "notBegun" : "notJoined";
  if (attempt.endedAt && attempt.hasUnsent !== false) return attempt.hasUnsent ? "unsent" : "silent";
  if (attempt.endedAt) return "finished";
  return attempt.offline ? "offline" : "working";
}

export const ranOutOfTime = ({ attempt }: LiveStudent) =>
  Boolean(attempt?.endedAt) && attempt?.endedAt === attempt?.deadline;

/** For the button that gives one student more time, and for its dialog. */
export function grantWords(grant: "open" | "reopen" | "extend", name: string): { title: string; action: string } {
  if (grant === "open") return { title: t`Open for ${name}`, action: t`Open` };
  if (grant === "reopen") return { title: t`Reopen for ${name}`, action: t`Reopen` };
  return { title: t`Extend for ${name}`, action: t`Extend` };
}

export const mayHaveUnsent = ({ attempt }: LiveStudent) => Boolean(attempt?.endedAt) && attempt?.hasUnsent !== false;
