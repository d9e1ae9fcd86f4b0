/** Words and ids alone. A query is dropped, since `/sign-in?next=` and its like lead on. */
const APP_PAGE = /^(\/|(\/[a-z]+(-[a-z]+)*|\/\d+)+)$/;
const MANUAL_PAGE = /^\/docs\/[a-z-]*$/;

/** The page of this site that a link names, if it does. A link to anywhere else could carry students' names away. */
export function ownPage(href: string, origin: string): { path: string; isManual: boolean } | undefined {
  // The manual's pages link to each other by their file names, and a model repeats that.
  const address = href.replace(/^(?:\/docs\/)?([a-z-]+)\.md(?=#|$)/, "/docs/$1").replace(/^\/docs\/index\b/, "/docs/");
  if (!URL.canParse(address, origin)) return undefined;
  const url = new URL(address, origin);
  if (url.origin !== origin) return undefined;
  if (MANUAL_PAGE.test(url.pathname)) return { path: url.pathname + url.hash, isManual: true };
  // The app's router opens these without a request, so none reaches a route of the server that redirects.
  return APP_PAGE.test(url.pathname) ? { path: url.pathname, isManual: false } : undefined;
}
