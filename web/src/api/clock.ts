/** The header has whole seconds, and following each one would make a countdown stutter. */
const HEADER_SLACK_MS = 2000;

let skew = 0;

/** The time by the server's clock, to within a second or two. The device's own may be far off. */
export const serverNow = () => Date.now() + skew;

export function noteServerTime(response: Response) {
  const date = Date.parse(response.headers.get("date") ?? "");
  if (Math.abs(date - serverNow()) > HEADER_SLACK_MS) skew = date - Date.now();
}

/** For a reply that gives the time exactly. */
export function setServerNow(at: string) {
  skew = Date.parse(at) - Date.now();
}
