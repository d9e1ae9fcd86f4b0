/** The header has whole seconds, and following each one would make a countdown stutter. */
const HEADER_SLACK_MS = 2000;

/** Time is counted on from here by the steady clock, so setting the device's own moves no countdown. */
let origin = Date.now() - performance.now();

/** The time by the server's clock, to within a second or two. The device's own may be far off. */
export const serverNow = () => origin + performance.now();

export function noteServerTime(response: Response) {
  const date = Date.parse(response.headers.get("date") ?? "");
  if (Math.abs(date - serverNow()) > HEADER_SLACK_MS) origin = date - performance.now();
}

/** For a reply that gives the time exactly. */
export function setServerNow(at: string) {
  origin = Date.parse(at) - performance.now();
}
