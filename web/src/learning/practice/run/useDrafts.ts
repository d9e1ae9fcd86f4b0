import { useEffect, useReducer, useRef, useState } from "react";
import type { Answer } from "../../../bank/questions/kind.ts";
import { isBlank } from "../../../bank/questions/Question.tsx";
import { isPassing } from "../../../platform/api/client.ts";
import { serverNow } from "../../../platform/api/clock.ts";
import { SAVE_MS } from "../../../platform/api/limits.ts";
import { useStored } from "../../../platform/ui/useStored.ts";
import { give, type Run } from "./run.ts";

const RETRY_MS = 1000;
const SHORTEST_LIMIT_MS = 2000;

/** Near the end a save is given up sooner, so that there is time for another. */
function limitBefore(deadline: Run["deadline"]): number {
  const left = deadline ? Date.parse(deadline) - serverNow() : Infinity;
  return left > 0 ? Math.min(SAVE_MS, Math.max(SHORTEST_LIMIT_MS, left / 3)) : SAVE_MS;
}

let revision = 0;
/** By the server's clock, so that it also rises across a reload. */
function nextRevision() {
  revision = Math.max(revision + 1, Math.round(serverNow()));
  return revision;
}

/** The answers that the server has not acknowledged, by position. They outlive a reload. */
export const useStoredDrafts = ({ id, startedAt }: Run) =>
  useStored<Record<string, Answer>>("sessionStorage", `run-${id}-${startedAt}`, {});

/**
 * In a mock exam each answer is sent at once. A question has one send under way at most, so that none overtakes a later
 * one, and a send that hangs holds up no other question.
 */
export function useDrafts(run: Run) {
  const [drafts, change] = useStoredDrafts(run);
  const [failures, setFailures] = useState<Record<string, { answer: Answer; error: Error }>>({});
  const underWay = useRef(new Set<string>());
  const [, lookAgain] = useReducer((looks: number) => looks + 1, 0);

  const drop = (position: number, answer: Answer | null) =>
    change(({ [position]: draft, ...others }) =>
      !draft || draft === answer ? others : { ...others, [position]: draft },
    );

  async function send(position: string, answer: Answer) {
    underWay.current.add(position);
    try {
      await give(
        run.id,
        Number(position),
        { answer: isBlank(answer) ? null : answer, revision: nextRevision() },
        limitBefore(run.deadline),
      );
      drop(Number(position), answer);
      setFailures(({ [position]: _, ...others }) => others);
    } catch (error) {
      setFailures((failures) => ({ ...failures, [position]: { answer, error: error as Error } }));
      if (isPassing(error)) await new Promise((resume) => setTimeout(resume, RETRY_MS));
    }
    underWay.current.delete(position);
    lookAgain();
  }

  const unsaved = Object.entries(run.feedback === "end" && !run.finishedAt ? drafts : {}).map(([position, answer]) => {
    const failure = failures[position];
    const isHeld = isPassing(failure?.error);
    const refusal = !isHeld && failure?.answer === answer ? failure.error.message : undefined;
    return { position, answer, isHeld, refusal };
  });
  useEffect(() => {
    for (const { position, answer, refusal } of unsaved) {
      if (!refusal && !underWay.current.has(position)) send(position, answer);
    }
  });

  return {
    drafts,
    drop,
    write: (position: number, answer: Answer) => change((drafts) => ({ ...drafts, [position]: answer })),
    isSaving: unsaved.some(({ refusal }) => !refusal),
    /** How many have had a try that failed, and get another. */
    held: unsaved.filter(({ isHeld }) => isHeld).length,
    refused: unsaved.flatMap(({ position, refusal }) => (refusal ? [{ position, refusal }] : [])),
  };
}

export type Drafts = ReturnType<typeof useDrafts>;
