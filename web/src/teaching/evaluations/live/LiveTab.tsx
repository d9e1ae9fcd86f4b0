import { t } from "@lingui/core/macro";
import { Trans } from "@lingui/react/macro";
import { useQuery } from "@tanstack/react-query";
import { useEffect, useState } from "react";
import { queryClient, refresh } from "../../../platform/api/queries.ts";
import { useEvents } from "../../../platform/api/useEvents.ts";
import { number } from "../../../platform/language/format.ts";
import { Button } from "../../../platform/ui/Button.tsx";
import { Card } from "../../../platform/ui/Card.tsx";
import { EmptyState } from "../../../platform/ui/EmptyState.tsx";
import { Loaded } from "../../../platform/ui/Loaded.tsx";
import { Notice } from "../../../platform/ui/Notice.tsx";
import { courseQuery } from "../../courses/courses.ts";
import { span } from "../../exam/words.ts";
import { type Evaluation, evaluationQuery, mayExtend, whenIn } from "../evaluations.ts";
import { CodeButton } from "../room/CodeButton.tsx";
import { LiveTable, type LiveTableProps } from "./LiveTable.tsx";
import { type Live, type LiveStudent, liveQuery, mayHaveUnsent, ranOutOfTime, STATUSES, statusOf } from "./live.ts";
import { MoreTimeDialog } from "./MoreTimeDialog.tsx";
import { Unsent } from "./Unsent.tsx";
import "./live.css";

export default function LiveTab({ evaluation }: { evaluation: Evaluation }) {
  const { id, courseId, state, extendedS } = evaluation;
  const live = useQuery(liveQuery(id));
  const [granting, setGranting] = useState<{ student?: LiveStudent; timedOut?: number }>();
  useEvents<Live>(`/app/api/evaluations/${id}/live/events`, (event) =>
    queryClient.setQueryData(liveQuery(id).queryKey, event),
  );

  const timedOut = state === "released" ? 0 : (live.data?.students.filter(ranOutOfTime).length ?? 0);
  const liveState = live.data?.state;
  const hasJustBegun = !evaluation.hasBegun && live.data?.students.some(({ attempt }) => attempt);
  useEffect(() => {
    if (hasJustBegun || (liveState && liveState !== state)) refresh(evaluationQuery(id).queryKey);
  }, [id, liveState, state, hasJustBegun]);

  // The roster can fill while this is open, and the rest of the page has its size from the course.
  const listed = live.data?.students.length;
  useEffect(() => {
    if (listed !== undefined) refresh(courseQuery(courseId).queryKey);
  }, [courseId, listed]);

  return (
    <Card
      title={t`Students`}
      description={extendedS > 0 && t`Everyone has ${{ duration: span(extendedS) }} more than was planned.`}
      action={
        <div className="cluster">
          {state !== "released" && <CodeButton evaluation={evaluation} />}
          {timedOut > 1 && (
            <Button onClick={() => setGranting({ timedOut })}>{t`Reopen for all who ran out of time`}</Button>
          )}
          {mayExtend(evaluation) && (
            <Button icon="clock" onClick={() => setGranting({})}>
              {t`Extend for everyone`}
            </Button>
          )}
        </div>
      }
    >
      {live.error && live.data && (
        <Notice tone="danger">
          <Trans>
            This page has had no news since {{ when: whenIn(evaluation, live.data.serverNow) }}, and keeps trying.
          </Trans>{" "}
          {live.error.message}
        </Notice>
      )}
      <Loaded query={live}>
        {(live) =>
          live.students.length === 0 ? (
            <EmptyState icon="people" title={t`No students yet`}>
              {t`Those on the classroom’s roster show here, with how far each one is.`}
            </EmptyState>
          ) : (
            <Students evaluation={evaluation} live={live} onGrant={(student) => setGranting({ student })} />
          )
        }
      </Loaded>
      {granting && <MoreTimeDialog evaluation={evaluation} {...granting} onClose={() => setGranting(undefined)} />}
    </Card>
  );
}

function Students({ evaluation, live, onGrant }: Omit<LiveTableProps, "students">) {
  const [only, setOnly] = useState<string>();
  const having = (status: string) => live.students.filter((student) => statusOf(student, live) === status);
  const counted = Object.entries(STATUSES).filter(
    ([status, { isRare }]) => !isRare || status === only || having(status).length > 0,
  );
  return (
    <>
      <fieldset className="live-tally" aria-label={t`Show only`}>
        {counted.map(([status, { name, tone }]) => (
          <button
            key={status}
            type="button"
            data-tone={having(status).length > 0 ? tone : "neutral"}
            aria-pressed={status === only}
            onClick={() => setOnly(status === only ? undefined : status)}
          >
            <strong>{number(having(status).length)}</strong> {name}
          </button>
        ))}
      </fieldset>
      <LiveTable evaluation={evaluation} live={live} students={only ? having(only) : live.students} onGrant={onGrant} />
      {live.state !== "released" && <Unsent students={live.students.filter(mayHaveUnsent)} />}
    </>
  );
}
