const SOME_ORIGIN = "https://quizhall.invalid";

/** Where to go after signing in. Anyone can write `next` into a link, so only a path of this site is followed. */
export function safeNext(next: string | null): string {
  if (!next?.startsWith("/") || !URL.canParse(next, SOME_ORIGIN)) return "/";
  const { origin, pathname, search, hash } = new URL(next, SOME_ORIGIN);
  return origin === SOME_ORIGIN && !pathname.startsWith("//") ? pathname + search + hash : "/";
}

/** The sign-in page, set to come back to the present one. */
export function signInAddress(): string {
  const next = location.pathname + location.search;
  return next === "/" ? "/sign-in" : `/sign-in?${new URLSearchParams({ next })}`;
}
