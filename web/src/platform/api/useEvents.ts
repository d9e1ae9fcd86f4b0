import { useEffect, useEffectEvent } from "react";

const REOPEN_MS = 5000;

/**
 * Follows a stream of server-sent events. Each stream tells how things stand as it opens, so a gap loses nothing.
 * A stream gives no reason for a refusal, so `onRefused` has to ask for it in another way.
 */
export function useEvents<T>(address: string | undefined, onEvent: (event: T) => void, onRefused?: () => void) {
  const tell = useEffectEvent(onEvent);
  const refused = useEffectEvent(() => onRefused?.());
  useEffect(() => {
    if (address === undefined) return;
    let source: EventSource | undefined;
    const open = () => {
      source?.close();
      // Over HTTP/1.1 a browser has six connections to a host, and the streams of hidden tabs would starve the saves.
      if (document.hidden) return;
      source = new EventSource(address);
      source.onmessage = ({ data }) => tell(JSON.parse(data));
      source.onerror = () => source?.readyState === EventSource.CLOSED && refused();
    };
    // The browser reconnects by itself, except after a refusal, as from a proxy while the server restarts.
    const timer = setInterval(() => source?.readyState === EventSource.CLOSED && open(), REOPEN_MS);
    document.addEventListener("visibilitychange", open);
    open();
    return () => {
      clearInterval(timer);
      document.removeEventListener("visibilitychange", open);
      source?.close();
    };
  }, [address]);
}
