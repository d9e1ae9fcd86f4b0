import { useEffect, useEffectEvent } from "react";
import { ApiError } from "./client.ts";
import { readEvents } from "./events.ts";
import { NoReply } from "./request.ts";

const REOPEN_MS = 1000;
const REOPEN_AFTER_REFUSAL_MS = 5000;

/**
 * Follows a stream of server-sent events. Each stream tells how things stand as it opens, so a gap loses nothing.
 * When one is refused or has gone silent, `onLost` should ask in another way.
 */
export function useEvents<T>(address: string | undefined, onEvent: (event: T) => void, onLost?: () => void) {
  const tell = useEffectEvent(onEvent);
  const lost = useEffectEvent(() => onLost?.());
  useEffect(() => {
    if (address === undefined) return;
    let reading: AbortController | undefined;
    let timer: ReturnType<typeof setTimeout> | undefined;
    const close = () => {
      clearTimeout(timer);
      reading?.abort();
    };
    const open = async () => {
      close();
      // Over HTTP/1.1 a browser has six connections to a host, and the streams of hidden tabs would starve the saves.
      if (document.hidden) return;
      reading = new AbortController();
      const { signal } = reading;
      const failure: unknown = await readEvents(address, signal, (data) => tell(JSON.parse(data))).catch((why) => why);
      if (signal.aborted) return;
      const isRefused = failure instanceof ApiError;
      const wasSilent = failure instanceof NoReply && failure.isLate;
      if (wasSilent) open();
      else timer = setTimeout(open, isRefused ? REOPEN_AFTER_REFUSAL_MS : REOPEN_MS);
      if (isRefused || wasSilent) lost();
    };
    document.addEventListener("visibilitychange", open);
    addEventListener("online", open);
    open();
    return () => {
      document.removeEventListener("visibilitychange", open);
      removeEventListener("online", open);
      close();
    };
  }, [address]);
}
