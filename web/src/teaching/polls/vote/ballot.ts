import { queryOptions, useQuery } from "@tanstack/react-query";
import type { Answer } from "../../../bank/questions/kind.ts";
import { ApiError, api, hasStatus, reply, type Schemas } from "../../../platform/api/client.ts";
import { queryClient, refresh } from "../../../platform/api/queries.ts";
import { useEvents } from "../../../platform/api/useEvents.ts";

/** The second is for a poll that is kept to a classroom. */
type Base = "/app/api/ballots" | "/app/api/me/ballots";

export type Ballot = Schemas["Ballot"] & { base: Base };

async function fetchBallot(code: string, base: Base): Promise<Ballot> {
  return { ...(await reply(api.GET(`${base}/{code}`, { params: { path: { code } } }))), base };
}

/** Null if it takes a sign-in, and there is none. */
async function findBallot(code: string): Promise<Ballot | null> {
  try {
    return await fetchBallot(code, "/app/api/ballots");
  } catch (error) {
    if (!(error instanceof ApiError && error.code === "sign_in_required")) throw error;
    return fetchBallot(code, "/app/api/me/ballots").catch((error) =>
      hasStatus(error, 401) ? null : Promise.reject(error),
    );
  }
}

// Its events keep it fresh while it is on the screen.
const ballotQuery = (code: string) =>
  queryOptions({ queryKey: ["ballot", code], queryFn: () => findBallot(code), staleTime: Infinity, gcTime: 0 });

const update = (code: string, changes: Partial<Ballot>) =>
  queryClient.setQueryData(ballotQuery(code).queryKey, (ballot) => ballot && { ...ballot, ...changes });

export function useBallot(code: string) {
  const ballot = useQuery(ballotQuery(code));
  const events = ballot.data && !hasStatus(ballot.error, 404) ? `${ballot.data.base}/${code}/events` : undefined;
  useEvents<Schemas["Stage"]>(events, (stage) => update(code, stage), ballot.refetch);
  return ballot;
}

export async function sendVote(code: string, base: Base, answer: Answer) {
  try {
    const voted = await reply(api.POST(`${base}/{code}/vote`, { params: { path: { code } }, body: { answer } }));
    // An event with a later stage may have overtaken this reply.
    update(code, { answer: voted.answer });
  } catch (error) {
    // Another tab has voted, or the voting has closed.
    if (hasStatus(error, 409)) await refresh(ballotQuery(code).queryKey);
    throw error;
  }
}
