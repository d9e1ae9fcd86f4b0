import { plural, t } from "@lingui/core/macro";
import type { ReactNode } from "react";
import { Link } from "wouter";
import { Badge } from "../../platform/ui/Badge.tsx";
import { rosterAddress } from "../classrooms/classrooms.ts";
import { isOwner } from "../courses/courses.ts";
import {
  badgeOf,
  classroomOf,
  type Evaluation,
  evaluationAddress,
  type InCourse,
  opensLater,
  whenIn,
} from "./evaluations.ts";
import { ResitLine } from "./resits/ResitLine.tsx";
import { useAudienceSize } from "./sittings/sittings.ts";

/** The state, and what it means for the students. */
export function Standing(subject: InCourse) {
  const { evaluation } = subject;
  const audienceSize = useAudienceSize(evaluation);
  const classroom = classroomOf(subject);
  const { name, tone } = classroom ? badgeOf(evaluation) : { name: t`Template`, tone: "neutral" as const };
  return (
    <p className="small">
      <Badge tone={tone}>{name}</Badge>{" "}
      {classroom
        ? meaning(subject, evaluation.hasAudience ? audienceSize : classroom.studentCount)
        : t`It never runs itself. Each classroom gets a draft of its own.`}{" "}
      <ResitLine evaluation={evaluation} />{" "}
      {classroom?.studentCount === 0 ? (
        <Link href={rosterAddress(classroom.id)}>{t`The roster is empty.`}</Link>
      ) : (
        audienceSize === 0 && (
          <Link href={evaluationAddress(evaluation.id, "settings")}>{t`It is for nobody yet.`}</Link>
        )
      )}
    </p>
  );
}

function whomStartingReaches({ hasAudience }: Evaluation, count: number | undefined): string {
  if (count) return t`Starting opens it to ${plural(count, { one: "# student", other: "# students" })} at once.`;
  return hasAudience
    ? t`Starting opens it to those whom it is for at once.`
    : t`Starting opens it to the classroom at once.`;
}

function whomOpeningReaches({ hasAudience }: Evaluation, count: number | undefined): string {
  if (count) return t`It opens to ${plural(count, { one: "# student", other: "# students" })} by itself.`;
  return hasAudience ? t`It opens to those whom it is for by itself.` : t`It opens to the classroom by itself.`;
}

function meaning({ evaluation }: InCourse, studentCount: number | undefined): ReactNode {
  const { id, state, mode, opensAt, closesAt, durationS, maximum, feedback, nextOpening, hasExceptions } = evaluation;

  const next = nextOpening && whenIn(evaluation, nextOpening);
  switch (state) {
    case "draft":
      if (maximum === 0) return t`Students do not see it. It can start once it has a question with points.`;
      return (
        <>
          {t`Students do not see it yet.`}{" "}
          {opensAt && opensLater(evaluation)
            ? t`Once scheduled, it opens by itself: ${{ when: whenIn(evaluation, opensAt) }}.`
            : hasExceptions
              ? t`Starting opens it at once, except to those whose sitting is later.`
              : whomStartingReaches(evaluation, studentCount)}{" "}
          {!durationS && !closesAt && !evaluation.dueAt && (
            <Link href={evaluationAddress(id, "settings")}>{t`It has no time limit.`}</Link>
          )}
        </>
      );
    case "scheduled":
      if (hasExceptions)
        return t`Each sitting opens by itself. Students see its title, their times and the instructions already.`;
      return `${whomOpeningReaches(evaluation, studentCount)} ${t`They see its title, times and instructions already.`}`;
    case "running":
      if (next) return t`Some students cannot begin yet: the next sitting opens by itself at ${{ when: next }}.`;
      if (evaluation.isOwnSittingClosed) return t`It is open only to those who have a later sitting or an exception.`;
      return closesAt
        ? t`It closes by itself, after the last student’s deadline.`
        : t`It stays open until you close it.`;
    case "paused":
      return t`Every clock stands still, and students see no questions.`;
    case "closed":
      if (next)
        return t`It opens again by itself at ${{ when: next }}. The results cannot be released until the last sitting has ended.`;
      if (mode === "exercise")
        return t`No one can begin. Students have had their feedback, and a release makes it final.`;
      return isOwner(evaluation)
        ? t`Students learn nothing of their results until you release them.`
        : t`Students learn nothing of their results until an owner of the course releases them.`;
    case "released":
      return feedback === "none" ? t`The feedback setting shows students nothing.` : t`Students can see their results.`;
  }
}
