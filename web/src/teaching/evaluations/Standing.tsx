import { plural, t } from "@lingui/core/macro";
import type { ReactNode } from "react";
import { Link } from "wouter";
import { Badge } from "../../platform/ui/Badge.tsx";
import { rosterAddress } from "../classrooms/classrooms.ts";
import { isOwner } from "../courses/courses.ts";
import { badgeOf, classroomOf, evaluationAddress, type InCourse, momentIn, opensLater } from "./evaluations.ts";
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

function meaning({ evaluation }: InCourse, studentCount: number | undefined): ReactNode {
  const { id, state, mode, opensAt, closesAt, durationS, maximum, feedback, nextOpening, hasExceptions } = evaluation;
  const students =
    evaluation.hasAudience && !studentCount
      ? "those whom it is for"
      : studentCount
        ? plural(studentCount, { one: "# student", other: "# students" })
        : "the classroom";
  const next = nextOpening && momentIn(evaluation, nextOpening);
  switch (state) {
    case "draft":
      if (maximum === 0) return t`Students do not see it. It can start once it has a question with points.`;
      return (
        <>
          {t`Students do not see it yet.`}{" "}
          {opensAt && opensLater(evaluation)
            ? t`Once scheduled, it opens by itself: ${{ evaluation: momentIn(evaluation, opensAt) }}.`
            : hasExceptions
              ? t`Starting opens it at once, except to those whose sitting is later.`
              : t`Starting opens it to ${students} at once.`}{" "}
          {!durationS && !closesAt && !evaluation.dueAt && (
            <Link href={evaluationAddress(id, "settings")}>{t`It has no time limit.`}</Link>
          )}
        </>
      );
    case "scheduled":
      if (hasExceptions)
        return t`Each sitting opens by itself. Students see its title, their times and the instructions already.`;
      return t`It opens to ${students} by itself. They see its title, times and instructions already.`;
    case "running":
      if (next) return t`Some students cannot begin yet: the next sitting opens by itself at ${next}.`;
      if (evaluation.isOwnSittingClosed) return t`It is open only to those who have a later sitting or an exception.`;
      return closesAt
        ? t`It closes by itself, after the last student’s deadline.`
        : t`It stays open until you close it.`;
    case "paused":
      return t`Every clock stands still, and students see no questions.`;
    case "closed":
      if (next)
        return t`It opens again by itself at ${next}. The results cannot be released until the last sitting has ended.`;
      if (mode === "exercise")
        return t`No one can begin. Students have had their feedback, and a release makes it final.`;
      return `Students learn nothing of their results until ${isOwner(evaluation) ? "you release" : "an owner of the course releases"} them.`;
    case "released":
      return feedback === "none" ? t`The feedback setting shows students nothing.` : t`Students can see their results.`;
  }
}
