import { Link } from "wouter";
import { useMe } from "../../../identity/account/session.ts";
import { Notice } from "../../../platform/ui/Notice.tsx";
import { attemptAddress } from "../exam.ts";
import { countUnsent } from "./shelf.ts";

export const notCounted = (answers: number) =>
  answers === 1
    ? "1 answer never reached the server, so it was not counted."
    : `${answers} answers never reached the server, so they were not counted.`;

/** For an attempt's results: the answers that this browser still keeps have no part in them. */
export function NotCounted({ attemptId }: { attemptId: number }) {
  const unsent = countUnsent(useMe().id, attemptId);
  if (unsent === 0) return null;
  return (
    <Notice tone="danger">
      {notCounted(unsent)} <Link href={attemptAddress(attemptId)}>See unsent answers</Link>
    </Notice>
  );
}
