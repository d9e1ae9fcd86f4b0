import { useQuery } from "@tanstack/react-query";
import { language } from "../language/locale.ts";

const REGISTER_AGAIN_MS = 60_000;

/** A plain `http` address has no service worker. Without one, no page opens offline, so nothing is kept for that. */
export const mayHaveWorker = () => import.meta.env.PROD && "serviceWorker" in navigator;

/** The app's files are on the device, and this page gets them from there. */
export const isAppKept = () => Boolean(navigator.serviceWorker?.controller);

/** Has the service worker fetch the app's files, once that is wanted. Gives whether the browser allows it. */
export const useWorker = (isWanted: boolean) =>
  useQuery({
    queryKey: ["offline", "worker"],
    queryFn: async () =>
      mayHaveWorker() && Boolean(await navigator.serviceWorker.register(`/worker.js?language=${language}`)),
    enabled: isWanted,
    // Registering again is harmless, and starts afresh an installation that the network broke off.
    staleTime: REGISTER_AGAIN_MS,
    refetchInterval: () => !isAppKept() && REGISTER_AGAIN_MS,
  }).data;
