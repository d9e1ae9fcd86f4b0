import { useMutation } from "@tanstack/react-query";
import { useEffect } from "react";
import type { Answer } from "../../../bank/questions/kind.ts";
import { isBlank } from "../../../bank/questions/Question.tsx";
import { ApiError } from "../../../platform/api/client.ts";
import { useStored } from "../../../platform/ui/useStored.ts";
import { give, type Run } from "./run.ts";

const RETRY_MS = 2000;

/**
 * The answers that the server does not have yet, by position. They outlive a reload.
 * In a mock exam each is sent at once, one at a time, so that none overtakes a later one.
 */
export function useDrafts({ id, startedAt, feedback, finishedAt }: Run) {
  const [drafts, change] = useStored<Record<string, Answer>>("sessionStorage", `run-${id}-${startedAt}`, {});
  const drop = (position: number, answer: Answer | null) =>
    change(({ [position]: draft, ...others }) =>
      !draft || draft === answer ? others : { ...others, [position]: draft },
    );

  const { mutate, reset, isPending, error, failureReason } = useMutation({
    mutationFn: ([position, answer]: [number, Answer]) =>
      give(id, position, { answer: isBlank(answer) ? null : answer }),
    onSuccess: (_, [position, answer]) => drop(position, answer),
    retry: (_, error) => !(error instanceof ApiError && error.status < 500),
    retryDelay: RETRY_MS,
  });
  const unsaved = feedback === "end" && !finishedAt ? Object.entries(drafts) : [];
  const [position, answer] = unsaved[0] ?? [];
  useEffect(() => {
    if (answer && !isPending && !error) mutate([Number(position), answer]);
  }, [position, answer, isPending, error, mutate]);

  return {
    drafts,
    drop,
    write(position: number, answer: Answer) {
      if (error) reset();
      change((drafts) => ({ ...drafts, [position]: answer }));
    },
    isSaving: unsaved.length > 0 && !error,
    problem: failureReason && `The answer to question ${position} is not saved. ${failureReason.message}`,
  };
}

export type Drafts = ReturnType<typeof useDrafts>;
