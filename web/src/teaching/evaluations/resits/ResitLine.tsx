import { Trans } from "@lingui/react/macro";
import { useQuery } from "@tanstack/react-query";
import { Link } from "wouter";
import { type Evaluation, isOver, listQuery, resultsAddress } from "../evaluations.ts";

/** In the header of a resit, and of an evaluation that has one: which the other is, and whose grade counts. */
export function ResitLine({ evaluation }: { evaluation: Evaluation }) {
  const { id, courseId, classroomId, state, resitOf, resitCounts } = evaluation;
  const enabled = resitOf !== null || isOver(state);
  const all = useQuery({ ...listQuery(courseId, classroomId ?? undefined), enabled }).data;
  const other = all?.findLast((one) => (resitOf === null ? one.resitOf === id && !one.archived : one.id === resitOf));
  if (!other) return null;
  const link = (
    <Link href={resultsAddress(other.id)} dir="auto">
      {other.title}
    </Link>
  );
  if (resitOf === null)
    return <Trans>In the gradebook, a grade from {link} can take the place of one from here.</Trans>;
  if (resitCounts === "always") return <Trans>It is a resit of {link}, and its grade always counts instead.</Trans>;
  return <Trans>It is a resit of {link}, and its grade counts instead if it is better.</Trans>;
}
