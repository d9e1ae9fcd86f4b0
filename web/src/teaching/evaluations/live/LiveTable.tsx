import { Link } from "wouter";
import { Bar } from "../../../platform/charts/Bar.tsx";
import { onAClock } from "../../../platform/text/time.ts";
import { Badge } from "../../../platform/ui/Badge.tsx";
import { Button } from "../../../platform/ui/Button.tsx";
import type { Column } from "../../../platform/ui/Table.tsx";
import { StudentTable } from "../../classrooms/StudentTable.tsx";
import { moment, secondsBetween, span } from "../../exam/words.ts";
import { type Evaluation, mayExtend, scriptAddress } from "../evaluations.ts";
import { type Live, type LiveStudent, STATUSES, statusOf } from "./live.ts";

const DAY_S = 24 * 60 * 60;

export interface LiveTableProps {
  evaluation: Evaluation;
  live: Live;
  students: LiveStudent[];
  onGrant(student: LiveStudent): void;
}

export function LiveTable({ evaluation, live, students, onGrant }: LiveTableProps) {
  function progress({ attempt }: LiveStudent) {
    if (!attempt) return null;
    return (
      <div className="live-progress">
        <span>
          {attempt.answered} of {live.questionCount}
        </span>
        <Bar share={attempt.answered / live.questionCount} />
      </div>
    );
  }

  function time({ attempt }: LiveStudent) {
    if (attempt?.endedAt) {
      return `${attempt.endedAt === attempt.deadline ? "Time ran out" : "Ended"} ${moment(attempt.endedAt)}`;
    }
    if (!attempt?.deadline) return null;
    const seconds = secondsBetween(live.pausedAt ?? live.serverNow, attempt.deadline);
    return `${seconds < DAY_S ? onAClock(seconds) : span(seconds)} left`;
  }

  function action(student: LiveStudent) {
    const hasEnded = Boolean(student.attempt?.endedAt);
    const isShutOut = live.state === "closed" && student.hasJoined && !student.attempt;
    const isReopened = live.state === "closed" && student.attempt;
    if (hasEnded ? live.state === "released" : !isShutOut && !isReopened && !mayExtend(evaluation)) return null;
    const label = hasEnded ? "Reopen" : isShutOut ? "Open" : "Extend";
    return (
      <Button small aria-label={`${label} for ${student.name}`} onClick={() => onGrant(student)}>
        {label}
      </Button>
    );
  }

  const columns: Column<LiveStudent>[] = [
    { title: "Name", cell: (student) => <Name student={student} hasExtraTime={evaluation.hasExtraTime} /> },
    { title: "Status", cell: (student) => <Badge tone={STATUSES[statusOf(student)]}>{statusOf(student)}</Badge> },
    { title: "Answered", cell: progress },
    { title: "Time", cell: time },
    { title: "Actions", cell: action },
  ];
  return <StudentTable label="Progress" students={students} columns={columns} />;
}

function Name({
  student: { name, attempt, extraTime, extendedS },
  hasExtraTime,
}: {
  student: LiveStudent;
  hasExtraTime: boolean;
}) {
  const granted = [
    hasExtraTime && extraTime > 0 && `${extraTime}% extra time`,
    extendedS > 0 && `${span(extendedS)} more`,
  ];
  return (
    <>
      <strong dir="auto">{attempt?.endedAt ? <Link href={scriptAddress(attempt.id)}>{name}</Link> : name}</strong>
      <p className="muted">{granted.filter(Boolean).join(" · ")}</p>
    </>
  );
}
