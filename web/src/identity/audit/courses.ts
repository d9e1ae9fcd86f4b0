import { plural, t } from "@lingui/core/macro";
import { number } from "../../platform/language/format.ts";
import { named, type Payload, type Wording } from "./wording.ts";

function courseChange(p: Payload): string {
  const course = named(p.course);
  if (typeof p.archived !== "boolean") return t`Changed the course “${course}”`;
  return p.archived ? t`Archived the course “${course}”` : t`Brought back the course “${course}”`;
}

function classroomChange(p: Payload): string {
  const classroom = named(p.classroom);
  if (typeof p.archived !== "boolean") return t`Changed the classroom “${classroom}”`;
  return p.archived ? t`Archived the classroom “${classroom}”` : t`Brought back the classroom “${classroom}”`;
}

function appointment({ person, role, ...p }: Payload): string {
  const course = named(p.course);
  if (role === "owner") return t`Put ${person} on the staff of “${course}”, as owner`;
  return role === "grader"
    ? t`Put ${person} on the staff of “${course}”, as grader`
    : t`Put ${person} on the staff of “${course}”, as assistant`;
}

function enrolment(p: Payload): string {
  const [classroom, added, updated] = [named(p.classroom), Number(p.added), Number(p.updated)];
  if (!added)
    return t`Changed ${plural({ count: updated }, { one: "# line", other: "# lines" })} of the roster of “${classroom}”`;
  return updated
    ? t`Added ${plural({ count: added }, { one: "# student", other: "# students" })} to “${classroom}”, and changed ${{ changed: number(updated) }}`
    : t`Added ${plural({ count: added }, { one: "# student", other: "# students" })} to “${classroom}”`;
}

function sending({ classroom, column, sendsCourseGrade }: Payload): string {
  if (column)
    return t`Sent the grades of “${{ column: named(column) }}” in “${{ classroom: named(classroom) }}” to the LMS again`;
  return sendsCourseGrade
    ? t`Began to send the course grade of “${{ classroom: named(classroom) }}” to the LMS`
    : t`Stopped sending the course grade of “${{ classroom: named(classroom) }}” to the LMS`;
}

function grading(p: Payload): string {
  const [classroom, column] = [named(p.classroom), named(p.column)];
  if (!p.column) {
    if (typeof p.shown !== "boolean") return t`Changed the grading of “${classroom}”`;
    return p.shown
      ? t`Showed the students of “${classroom}” their course grades`
      : t`Stopped showing the students of “${classroom}” their course grades`;
  }
  if (p.made) return t`Made the column “${column}” of “${classroom}”`;
  if (p.deleted) return t`Deleted the column “${column}” of “${classroom}”`;
  if (typeof p.released !== "boolean") return t`Changed the column “${column}” of “${classroom}”`;
  return p.released
    ? t`Released the column “${column}” of “${classroom}”`
    : t`Withdrew the column “${column}” of “${classroom}”`;
}

function grades(p: Payload): string {
  if (p.excused) return t`Excused a student from “${{ evaluation: named(p.evaluation) }}”`;
  if (p.evaluation) return t`Took back a student’s excuse from “${{ evaluation: named(p.evaluation) }}”`;
  return p.imported
    ? t`Imported the points of ${plural({ count: Number(p.imported) }, { one: "# student", other: "# students" })} into “${{ column: named(p.column) }}” of “${{ classroom: named(p.classroom) }}”`
    : t`Typed a student’s points in “${{ column: named(p.column) }}” of “${{ classroom: named(p.classroom) }}”`;
}

export const COURSE_ACTIONS = {
  "course.create": { label: t`Course made`, tell: (p) => t`Made the course “${{ course: named(p.course) }}”` },
  "course.update": { label: t`Course changed`, tell: courseChange },
  "course.delete": {
    label: t`Course deleted`,
    tell: (p) => (p.archived ? courseChange(p) : t`Deleted the course “${{ course: named(p.course) }}”`),
  },
  "course.appoint": {
    label: t`Staff appointed`,
    tell: appointment,
  },
  "course.dismiss": {
    label: t`Staff removed`,
    tell: (p) => t`Took ${{ person: p.person }} off the staff of “${{ course: named(p.course) }}”`,
  },
  "course.link": {
    label: t`Quiz linked`,
    tell: (p) =>
      p.mode === "edit"
        ? t`Linked “${{ quiz: named(p.quiz) }}” to “${{ course: named(p.course) }}”, for its staff to edit`
        : t`Linked “${{ quiz: named(p.quiz) }}” to “${{ course: named(p.course) }}”, for its staff to read`,
  },
  "course.unlink": {
    label: t`Quiz unlinked`,
    tell: (p) => t`Unlinked “${{ quiz: named(p.quiz) }}” from “${{ course: named(p.course) }}”`,
  },
  "classroom.create": {
    label: t`Classroom made`,
    tell: (p) => t`Made the classroom “${{ classroom: named(p.classroom) }}”`,
  },
  "classroom.update": {
    label: t`Classroom changed`,
    tell: classroomChange,
  },
  "classroom.delete": {
    label: t`Classroom deleted`,
    tell: (p) => (p.archived ? classroomChange(p) : t`Deleted the classroom “${{ classroom: named(p.classroom) }}”`),
  },
  "classroom.enrol": { label: t`Roster changed`, tell: enrolment },
  "classroom.remove_student": {
    label: t`Student removed`,
    tell: (p) => t`Removed a student from “${{ classroom: named(p.classroom) }}”`,
  },
  "classroom.erase_student": {
    label: t`Student erased`,
    tell: (p) => t`Erased a student’s entry and work in “${{ classroom: named(p.classroom) }}”`,
  },
  "classroom.free_line": {
    label: t`Roster line freed`,
    tell: (p) => t`Freed a line of the roster of “${{ classroom: named(p.classroom) }}” from its account`,
  },
  "classroom.invite": {
    label: t`Invitations made`,
    tell: (p) =>
      t`Made ${plural({ count: Number(p.count) }, { one: "# invitation", other: "# invitations" })} to “${{ classroom: named(p.classroom) }}”`,
  },
  "classroom.join": { label: t`Classroom joined`, tell: (p) => t`Joined “${{ classroom: named(p.classroom) }}”` },
  "classroom.add_deck": {
    label: t`Deck handed out`,
    tell: (p) =>
      t`Handed “${{ classroom: named(p.classroom) }}” the deck “${{ deck: named(p.deck) }}”, of ${plural({ count: Number(p.count) }, { one: "# question", other: "# questions" })}`,
  },
  "classroom.update_deck": {
    label: t`Deck published again`,
    tell: (p) =>
      t`Published the deck “${{ deck: named(p.deck) }}” again for “${{ classroom: named(p.classroom) }}”, with ${plural({ count: Number(p.count) }, { one: "# question", other: "# questions" })}`,
  },
  "classroom.remove_deck": {
    label: t`Deck withdrawn`,
    tell: (p) => t`Withdrew the deck “${{ deck: named(p.deck) }}” from “${{ classroom: named(p.classroom) }}”`,
  },
  "classroom.tie": {
    label: t`Classroom tied to an LMS`,
    tell: (p) =>
      t`Tied “${{ classroom: named(p.classroom) }}” to the course “${{ lmsCourse: named(p.lmsCourse) }}” of “${{ platform: named(p.platform) }}”`,
  },
  "classroom.untie": {
    label: t`Classroom untied`,
    tell: (p) => t`Untied “${{ classroom: named(p.classroom) }}” from its LMS course`,
  },
  "classroom.aim_activity": {
    label: t`LMS activity changed`,
    tell: (p) =>
      t`Chose what the activity “${{ activity: named(p.activity) }}” opens in “${{ classroom: named(p.classroom) }}”`,
  },
  "classroom.grading": { label: t`Course grade set up`, tell: grading },
  "classroom.grades": { label: t`Gradebook changed`, tell: grades },
  "classroom.export": {
    label: t`Gradebook exported`,
    tell: (p) => t`Exported the gradebook of “${{ classroom: named(p.classroom) }}”`,
  },
  "classroom.send_grades": { label: t`Grades sent to an LMS`, tell: sending },
  "poll.create": { label: t`Poll made`, tell: (p) => t`Made the poll ${{ code: named(p.code) }}` },
  "poll.update": { label: t`Poll changed`, tell: (p) => t`Changed the poll ${{ code: named(p.code) }}` },
  "poll.delete": { label: t`Poll deleted`, tell: (p) => t`Deleted the poll ${{ code: named(p.code) }}` },
} satisfies Record<string, Wording>;
