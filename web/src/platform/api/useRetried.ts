import { useMutation } from "@tanstack/react-query";
import { useEffect, useRef, useState } from "react";
import { isPassing } from "./client.ts";

const RETRY_MS = 2000;

/** A failure that is worth another try, though no request has failed. */
export class NotYet extends Error {}

const isRetried = (error: unknown) => error instanceof NotYet || isPassing(error);

/**
 * An action that is safe to repeat, and is repeated until the server answers. That stops when its component goes, as
 * `isWanted` tells an action of several steps. After the first failure it is no longer busy, and a press tries at once.
 */
export function useRetried<Given = void>(
  action: (given: Given, isWanted: () => boolean) => Promise<unknown>,
  onDone?: () => void,
) {
  const isMounted = useRef(false);
  useEffect(() => {
    isMounted.current = true;
    return () => {
      isMounted.current = false;
    };
  }, []);

  // The mutation forgets its error while it tries again, and the notice should not blink.
  const [failure, setFailure] = useState<Error>();
  const { mutate, reset, isPending, error, variables } = useMutation({
    mutationFn: (given: Given) => action(given, () => isMounted.current),
    onError: setFailure,
    onSuccess() {
      setFailure(undefined);
      onDone?.();
    },
  });
  useEffect(() => {
    if (!isRetried(error)) return;
    const timer = setTimeout(() => mutate(variables as Given), RETRY_MS);
    return () => clearTimeout(timer);
  }, [error, variables, mutate]);

  return {
    start(given: Given) {
      if (!isPending) mutate(given);
    },
    /** Makes no further try. */
    giveUp() {
      reset();
      setFailure(undefined);
    },
    isSending: isPending,
    isBusy: isPending && !failure,
    failure,
    isRetrying: isRetried(failure),
  };
}
