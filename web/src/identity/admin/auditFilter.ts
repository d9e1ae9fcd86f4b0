import { keyOf } from "../../platform/text/keyOf.ts";
import { ACTIONS, CREDENTIAL_NAMES } from "../audit/sentences.ts";

/** A day is the reader's own, from midnight to midnight. */
function midnight(day: string | null, daysLater = 0): string | undefined {
  if (!/^\d{4}-\d\d-\d\d$/.test(day ?? "")) return undefined;
  const date = new Date(`${day}T00:00`);
  date.setDate(date.getDate() + daysLater);
  // A date field passes through the years 0002, 0020 and 0202 while 2026 is typed.
  return date.getTime() > 0 ? date.toISOString() : undefined;
}

/** The filter lives in the page's address, so that it can be shared. What makes no sense there is left out. */
export function auditFilter(search: URLSearchParams) {
  return {
    actorId: Number.parseInt(search.get("actor") ?? "", 10) || undefined,
    action: keyOf(ACTIONS, search.get("action")),
    credential: keyOf(CREDENTIAL_NAMES, search.get("credential")),
    since: midnight(search.get("from")),
    until: midnight(search.get("to"), 1),
  };
}
