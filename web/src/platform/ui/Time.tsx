import { serverNow } from "../api/clock.ts";
import { dateAndTime, fromNow } from "../text/time.ts";

/** As "3 days ago" or "in 2 months", unless `exact`. */
export function Time({ at, exact }: { at: string; exact?: boolean }) {
  return (
    <time dateTime={at} title={exact ? undefined : dateAndTime(at)}>
      {exact ? dateAndTime(at) : fromNow(Date.parse(at) - serverNow())}
    </time>
  );
}
