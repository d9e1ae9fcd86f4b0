import { t } from "@lingui/core/macro";
import { Trans } from "@lingui/react/macro";
import { useState } from "react";
import { Link } from "wouter";
import { Bar } from "../../../platform/charts/Bar.tsx";
import { onAClock } from "../../../platform/text/time.ts";
import { Badge } from "../../../platform/ui/Badge.tsx";
import { Button } from "../../../platform/ui/Button.tsx";
import type { Column } from "../../../platform/ui/Table.tsx";
import { extraTimeText } from "../../classrooms/extraTime.ts";
import { StudentTable } from "../../classrooms/StudentTable.tsx";
import { zoneOf } from "../../courses/timeZone.ts";
import { secondsBetween, span, when } from "../../exam/words.ts";
import { type Evaluation, isUnderWay, mayExtend, scriptAddress } from "../evaluations.ts";
import { ActivityDialog, summaries } from "./Activity.tsx";
import { grantWords, type Live, type LiveStudent, STATUSES, statusOf } from "./live.ts";

const DAY_S = 24 * 60 * 60;

export interface LiveTableProps {
  evaluation: Evaluation;
  live: Live;
  students: LiveStudent[];
  onGrant(student: LiveStudent): void;
}

export function LiveTable({ evaluation, live, students, onGrant }: LiveTableProps) {
  const zone = zoneOf(evaluation);
  const [inspected, setInspected] = useState<LiveStudent>();

  function progress({ attempt }: LiveStudent) {
    if (!attempt) return null;
    if (attempt.isFromPaper) return t`On paper`;
    return (
      <div className="live-progress">
        <span>
          <Trans>
            {{ answered: attempt.answered }} of {{ total: live.questionCount }}
          </Trans>
        </span>
        <Bar share={attempt.answered / live.questionCount} />
      </div>
    );
  }

  function time(student: LiveStudent) {
    const { attempt, opensAt } = student;
    if (opensAt && statusOf(student, live) === "later") return t`Opens ${{ when: when(opensAt, zone) }}`;
    if (attempt?.endedAt) {
      const ended = when(attempt.endedAt, zone);
      return attempt.endedAt === attempt.deadline ? t`Time ran out ${{ when: ended }}` : t`Ended ${{ when: ended }}`;
    }
    if (!attempt?.deadline) return null;
    const seconds = secondsBetween(live.pausedAt ?? live.serverNow, attempt.deadline);
    return t`${{ duration: seconds < DAY_S ? onAClock(seconds) : span(seconds) }} left`;
  }

  function action(student: LiveStudent) {
    const hasEnded = Boolean(student.attempt?.endedAt);
    const isShutOut = student.state === "closed" && student.hasJoined && !student.attempt;
    const isReopened = student.state === "closed" && student.attempt;
    const hasTime = mayExtend(evaluation) || (evaluation.hasExceptions && isUnderWay(live.state));
    const isExtendable = hasTime && isUnderWay(student.state);
    if (student.attempt?.isFromPaper) return null;
    if (hasEnded ? live.state === "released" : !isShutOut && !isReopened && !isExtendable) return null;
    const { title, action } = grantWords(hasEnded ? "reopen" : isShutOut ? "open" : "extend", student.name);
    return (
      <Button small aria-label={title} onClick={() => onGrant(student)}>
        {action}
      </Button>
    );
  }

  function name(student: LiveStudent) {
    const { attempt, extraTime, extendedS } = student;
    const notes = [
      !student.hasJoined && statusOf(student, live) !== "notJoined" && t`Not joined`,
      (evaluation.hasExtraTime || student.durationS) &&
        extraTime > 0 &&
        t`${{ percent: extraTimeText(extraTime) }} extra time`,
      extendedS > 0 && t({ message: `${{ duration: span(extendedS) }} more`, context: "time" }),
      attempt?.fromAnywhere && t`From any network and browser`,
    ];
    const seen = attempt ? summaries(attempt, zone) : [];
    return (
      <>
        <strong dir="auto">
          {attempt?.endedAt ? <Link href={scriptAddress(attempt.id)}>{student.name}</Link> : student.name}
        </strong>
        <p className="muted">{notes.filter(Boolean).join(" · ")}</p>
        {seen.length > 0 && (
          <p className="live-seen small">
            {seen.join(". ")}.{" "}
            <button
              type="button"
              className="live-details"
              aria-label={t`Details of ${{ name: student.name }}`}
              onClick={() => setInspected(student)}
            >
              {t`Details`}
            </button>
          </p>
        )}
      </>
    );
  }

  function status(student: LiveStudent) {
    const { name, tone } = STATUSES[statusOf(student, live)];
    return <Badge tone={tone}>{name}</Badge>;
  }

  const columns: Column<LiveStudent>[] = [
    { title: t`Name`, cell: name },
    { title: t`Status`, cell: status },
    { title: t({ message: "Answered", context: "heads a column of how many questions" }), cell: progress },
    { title: t`Time`, cell: time },
    { title: t`Actions`, cell: action },
  ];
  return (
    <>
      <StudentTable label={t`Progress`} students={students} columns={columns} />
      {inspected?.attempt && (
        <ActivityDialog
          name={inspected.name}
          attemptId={inspected.attempt.id}
          zone={zone}
          onClose={() => setInspected(undefined)}
        />
      )}
    </>
  );
}
