const SOME_ORIGIN = "https://quizhall.invalid";

/** Where to go after signing in. Anyone can write `next` into a link, so only a path of this site is followed. */
export function safeNext(next: string | null): string {
  // A browser drops tabs and line breaks from an address, and reads a backslash as a slash.
  if (!next || !/^\/(?!\/)[^\\\s]*$/.test(next)) return "/";
  const { pathname, search, hash } = new URL(next, SOME_ORIGIN);
  return pathname.startsWith("//") ? "/" : pathname + search + hash;
}

/** The sign-in page, set to come back to the present one. */
export function signInAddress(): string {
  const next = location.pathname + location.search;
  return next === "/" ? "/sign-in" : `/sign-in?${new URLSearchParams({ next })}`;
}
