import type { ReactNode } from "react";
import { Link } from "wouter";
import { count } from "../../platform/text/count.ts";
import { Badge } from "../../platform/ui/Badge.tsx";
import { rosterAddress } from "../classrooms/classrooms.ts";
import { isOwner } from "../courses/courses.ts";
import { moment } from "../exam/words.ts";
import { classroomOf, evaluationAddress, type InCourse, opensLater, STATES } from "./evaluations.ts";

/** The state, and what it means for the students. */
export function Standing(subject: InCourse) {
  const classroom = classroomOf(subject);
  const { name, tone } = classroom ? STATES[subject.evaluation.state] : { name: "Template", tone: "neutral" as const };
  return (
    <p className="small">
      <Badge tone={tone}>{name}</Badge>{" "}
      {classroom
        ? meaning(subject, classroom.studentCount)
        : "It never runs itself. Each classroom gets a draft of its own."}{" "}
      {classroom?.studentCount === 0 && <Link href={rosterAddress(classroom.id)}>The roster is empty.</Link>}
    </p>
  );
}

function meaning({ evaluation }: InCourse, studentCount: number): ReactNode {
  const { id, state, mode, opensAt, closesAt, durationS, maximum, feedback } = evaluation;
  const students = studentCount > 0 ? count(studentCount, "student") : "the classroom";
  switch (state) {
    case "draft":
      if (maximum === 0) return "Students do not see it. It can start once it has a question with points.";
      return (
        <>
          Students do not see it yet.{" "}
          {opensAt && opensLater(evaluation)
            ? `Once scheduled, it opens by itself: ${moment(opensAt)}.`
            : `Starting opens it to ${students} at once.`}{" "}
          {!durationS && !closesAt && <Link href={evaluationAddress(id, "settings")}>It has no time limit.</Link>}
        </>
      );
    case "scheduled":
      return `It opens to ${students} by itself. They see its title, times and instructions already.`;
    case "running":
      return closesAt ? "It closes by itself, after the last student’s deadline." : "It stays open until you close it.";
    case "paused":
      return "Every clock stands still, and students see no questions.";
    case "closed":
      if (mode === "exercise")
        return "No one can begin. Students have had their feedback, and a release makes it final.";
      return `Students learn nothing of their results until ${isOwner(evaluation) ? "you release" : "an owner of the course releases"} them.`;
    case "released":
      return feedback === "none" ? "The feedback setting shows students nothing." : "Students can see their results.";
  }
}
