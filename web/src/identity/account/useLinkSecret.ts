import { useEffect } from "react";
import { navigate, useHistoryState, useLocationProperty } from "wouter/use-browser-location";

/** Moves the secret from the address bar to the history entry's state, where a reload still finds it. */
export function useLinkSecret(): string {
  const fragment = useLocationProperty(() => location.hash.slice(1));
  const kept = useHistoryState<{ secret?: string } | null>();
  useEffect(() => {
    if (fragment) navigate(location.pathname, { replace: true, state: { secret: fragment } });
  }, [fragment]);
  return fragment || kept?.secret || "";
}
