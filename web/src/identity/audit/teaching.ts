import { plural, t } from "@lingui/core/macro";
import { type Payload, questions, quoted, type Wording } from "./wording.ts";

const MOVES: Record<string, string> = {
  start: t`Started`,
  unstart: t`Made a draft again of`,
  pause: t`Paused`,
  resume: t`Resumed`,
  close: t`Closed`,
};

/** What holds attempts is archived in place of being deleted. */
const removed = ({ archived }: Payload) => (archived ? t`Archived` : t`Deleted`);

function changed({ archived }: Payload): string {
  if (typeof archived !== "boolean") return t`Changed`;
  return archived ? t`Archived` : t`Brought back`;
}

function enrolment({ classroom, added, updated }: Payload): string {
  if (!added)
    return t`Changed ${plural({ updated: Number(updated) }, { one: "# line", other: "# lines" })} of the roster of ${{ classroom: quoted(classroom) }}`;
  return `Added ${plural({ added: Number(added) }, { one: "# student", other: "# students" })} to ${quoted(classroom)}${updated ? `, and changed ${updated}` : ""}`;
}

function extension({ evaluation, seconds, studentId }: Payload): string {
  const minutes = plural({ Math: Math.round(Number(seconds) / 6) / 10 }, { one: "# minute", other: "# minutes" });
  return `Gave ${studentId ? "one student" : "everyone"} ${minutes} more in ${quoted(evaluation)}`;
}

function sending({ classroom, column, sendsCourseGrade }: Payload): string {
  if (column)
    return t`Sent the grades of ${{ column: quoted(column) }} in ${{ classroom: quoted(classroom) }} to the LMS again`;
  return sendsCourseGrade
    ? t`Began to send the course grade of ${{ classroom: quoted(classroom) }} to the LMS`
    : t`Stopped sending the course grade of ${{ classroom: quoted(classroom) }} to the LMS`;
}

function grading(p: Payload): string {
  if (!p.column) {
    if (typeof p.shown !== "boolean") return t`Changed the grading of ${{ classroom: quoted(p.classroom) }}`;
    return `${p.shown ? t`Showed` : t`Stopped showing`} the students of ${quoted(p.classroom)} their course grades`;
  }
  const change = typeof p.released === "boolean" ? (p.released ? t`Released` : t`Withdrew`) : t`Changed`;
  return `${p.made ? t`Made` : p.deleted ? t`Deleted` : change} the column ${quoted(p.column)} of ${quoted(p.classroom)}`;
}

function grades(p: Payload): string {
  if (p.excused) return t`Excused a student from ${{ evaluation: quoted(p.evaluation) }}`;
  if (p.evaluation) return t`Took back a student’s excuse from ${{ evaluation: quoted(p.evaluation) }}`;
  return p.imported
    ? t`Imported the points of ${plural({ imported: Number(p.imported) }, { one: "# student", other: "# students" })} into ${{ column: quoted(p.column) }} of ${{ classroom: quoted(p.classroom) }}`
    : t`Typed a student’s points in ${{ column: quoted(p.column) }} of ${{ classroom: quoted(p.classroom) }}`;
}

export const TEACHING_ACTIONS = {
  "course.create": { label: t`Course made`, tell: (p) => t`Made the course ${{ course: quoted(p.course) }}` },
  "course.update": { label: t`Course changed`, tell: (p) => `${changed(p)} the course ${quoted(p.course)}` },
  "course.delete": { label: t`Course deleted`, tell: (p) => `${removed(p)} the course ${quoted(p.course)}` },
  "course.appoint": {
    label: t`Staff appointed`,
    tell: (p) => t`Put ${{ person: p.person }} on the staff of ${{ course: quoted(p.course) }}, as ${{ role: p.role }}`,
  },
  "course.dismiss": {
    label: t`Staff removed`,
    tell: (p) => t`Took ${{ person: p.person }} off the staff of ${{ course: quoted(p.course) }}`,
  },
  "course.link": {
    label: t`Quiz linked`,
    tell: (p) =>
      t`Linked ${{ quiz: quoted(p.quiz) }} to ${{ course: quoted(p.course) }}, for its staff to ${{ mode: p.mode }}`,
  },
  "course.unlink": {
    label: t`Quiz unlinked`,
    tell: (p) => t`Unlinked ${{ quiz: quoted(p.quiz) }} from ${{ course: quoted(p.course) }}`,
  },
  "classroom.create": {
    label: t`Classroom made`,
    tell: (p) => t`Made the classroom ${{ classroom: quoted(p.classroom) }}`,
  },
  "classroom.update": {
    label: t`Classroom changed`,
    tell: (p) => `${changed(p)} the classroom ${quoted(p.classroom)}`,
  },
  "classroom.delete": {
    label: t`Classroom deleted`,
    tell: (p) => `${removed(p)} the classroom ${quoted(p.classroom)}`,
  },
  "classroom.enrol": { label: t`Roster changed`, tell: enrolment },
  "classroom.remove_student": {
    label: t`Student removed`,
    tell: (p) => t`Removed a student from ${{ classroom: quoted(p.classroom) }}`,
  },
  "classroom.erase_student": {
    label: t`Student erased`,
    tell: (p) => t`Erased a student’s entry and work in ${{ classroom: quoted(p.classroom) }}`,
  },
  "classroom.free_line": {
    label: t`Roster line freed`,
    tell: (p) => t`Freed a line of the roster of ${{ classroom: quoted(p.classroom) }} from its account`,
  },
  "classroom.invite": {
    label: t`Invitations made`,
    tell: (p) =>
      t`Made ${plural({ count: Number(p.count) }, { one: "# invitation", other: "# invitations" })} to ${{ classroom: quoted(p.classroom) }}`,
  },
  "classroom.join": { label: t`Classroom joined`, tell: (p) => t`Joined ${{ classroom: quoted(p.classroom) }}` },
  "classroom.add_deck": {
    label: t`Deck handed out`,
    tell: (p) =>
      t`Handed ${{ classroom: quoted(p.classroom) }} the deck ${{ deck: quoted(p.deck) }}, of ${{ count: questions(p.count) }}`,
  },
  "classroom.update_deck": {
    label: t`Deck published again`,
    tell: (p) =>
      t`Published the deck ${{ deck: quoted(p.deck) }} again for ${{ classroom: quoted(p.classroom) }}, with ${{ count: questions(p.count) }}`,
  },
  "classroom.remove_deck": {
    label: t`Deck withdrawn`,
    tell: (p) => t`Withdrew the deck ${{ deck: quoted(p.deck) }} from ${{ classroom: quoted(p.classroom) }}`,
  },
  "classroom.tie": {
    label: t`Classroom tied to an LMS`,
    tell: (p) =>
      t`Tied ${{ classroom: quoted(p.classroom) }} to the course ${{ lmsCourse: quoted(p.lmsCourse) }} of ${{ platform: quoted(p.platform) }}`,
  },
  "classroom.untie": {
    label: t`Classroom untied`,
    tell: (p) => t`Untied ${{ classroom: quoted(p.classroom) }} from its LMS course`,
  },
  "classroom.aim_activity": {
    label: "LMS activity changed",
    tell: (p) =>
      t`Chose what the activity ${{ activity: quoted(p.activity) }} opens in ${{ classroom: quoted(p.classroom) }}`,
  },
  "classroom.grading": { label: t`Course grade set up`, tell: grading },
  "classroom.grades": { label: t`Gradebook changed`, tell: grades },
  "classroom.export": {
    label: t`Gradebook exported`,
    tell: (p) => t`Exported the gradebook of ${{ classroom: quoted(p.classroom) }}`,
  },
  "classroom.send_grades": { label: t`Grades sent to an LMS`, tell: sending },
  "evaluation.create": {
    label: t`Evaluation made`,
    tell: (p) => `Made the ${p.template ? "template" : "evaluation"} ${quoted(p.evaluation)}`,
  },
  "evaluation.update": {
    label: t`Evaluation changed`,
    tell: (p) => t`Changed ${{ evaluation: quoted(p.evaluation) }}`,
  },
  "evaluation.delete": { label: t`Evaluation deleted`, tell: (p) => `${removed(p)} ${quoted(p.evaluation)}` },
  "evaluation.rehearse": {
    label: t`Evaluation rehearsed`,
    tell: (p) => t`Rehearsed ${{ evaluation: quoted(p.evaluation) }}`,
  },
  "evaluation.move": {
    label: t`Evaluation started, paused or closed`,
    tell: (p) => `${p.state === "scheduled" ? t`Scheduled` : MOVES[String(p.move)]} ${quoted(p.evaluation)}`,
  },
  "evaluation.extend": { label: t`Time extended`, tell: extension },
  "evaluation.sittings": {
    label: t`Sittings changed`,
    tell: (p) => t`Changed who sits ${{ evaluation: quoted(p.evaluation) }}, or when`,
  },
  "evaluation.waive": {
    label: t`Late penalty waived`,
    tell: (p) =>
      p.waived
        ? t`Waived a student’s late penalty in ${{ evaluation: quoted(p.evaluation) }}`
        : t`Put back a student’s late penalty in ${{ evaluation: quoted(p.evaluation) }}`,
  },
  "evaluation.print": {
    label: t`Papers printed or discarded`,
    tell: (p) =>
      `${p.discarded ? t`Discarded` : t`Printed`} ${plural({ count: Number(p.count) }, { one: "# paper", other: "# papers" })} of ${quoted(p.evaluation)}`,
  },
  "evaluation.enter": {
    label: t`Paper entered`,
    tell: (p) =>
      `${p.step === "clear" ? t`Cleared` : p.step === "correct" ? t`Corrected` : t`Entered`} a paper of ${quoted(p.evaluation)}`,
  },
  "evaluation.reopen": {
    label: t`Attempt reopened`,
    tell: (p) =>
      p.studentId
        ? t`Let a student begin ${{ evaluation: quoted(p.evaluation) }} after its close`
        : `Reopened ${p.attemptId ? "an attempt" : "all attempts whose time ran out"} at ${quoted(p.evaluation)}`,
  },
  "evaluation.grade": {
    label: t`Answer graded`,
    tell: (p) => t`Graded an answer in ${{ evaluation: quoted(p.evaluation) }}`,
  },
  "evaluation.criteria": {
    label: t`Criteria changed`,
    tell: (p) =>
      t`Changed the criteria of a question of ${{ evaluation: quoted(p.evaluation) }}, which changed the points of ${plural({ changed: Number(p.changed) }, { one: "# answer", other: "# answers" })}`,
  },
  "evaluation.assign": {
    label: t`Question given to graders`,
    tell: (p) => t`Changed who marks a question of ${{ evaluation: quoted(p.evaluation) }}`,
  },
  "evaluation.flag": {
    label: t`Answer flagged`,
    tell: (p) =>
      p.step === "settle"
        ? t`Settled a flag in ${{ evaluation: quoted(p.evaluation) }}`
        : p.step === "withdraw"
          ? t`Withdrew a flag in ${{ evaluation: quoted(p.evaluation) }}`
          : t`Flagged an answer in ${{ evaluation: quoted(p.evaluation) }}`,
  },
  "evaluation.regrade": {
    label: t`Question regraded`,
    tell: (p) =>
      `${p.tookBack ? t`Took back a regrade of` : p.neutralised ? t`Neutralised` : t`Regraded`} a question of ${quoted(p.evaluation)}, ` +
      t`which changed ${plural({ changed: Number(p.changed) }, { one: "# result", other: "# results" })}`,
  },
  "evaluation.release": {
    label: t`Results released`,
    tell: (p) => t`Released the results of ${{ evaluation: quoted(p.evaluation) }}`,
  },
  "evaluation.appeal_period": {
    label: t`Period for appeals changed`,
    tell: (p) =>
      p.appealsUntil
        ? t`Set the period for appeals on ${{ evaluation: quoted(p.evaluation) }}`
        : t`Ended the period for appeals on ${{ evaluation: quoted(p.evaluation) }}`,
  },
  "attempt.appeal": {
    label: t`Appeal made`,
    tell: (p) => t`Appealed a question in ${{ evaluation: quoted(p.evaluation) }}`,
  },
  "evaluation.reply": {
    label: t`Appeal answered`,
    tell: (p) =>
      p.changesGrade
        ? t`Replied to an appeal in ${{ evaluation: quoted(p.evaluation) }}, and graded the answer again`
        : t`Replied to an appeal in ${{ evaluation: quoted(p.evaluation) }}`,
  },
  "evaluation.unrelease": {
    label: t`Results withdrawn`,
    tell: (p) => t`Withdrew the results of ${{ evaluation: quoted(p.evaluation) }}`,
  },
  "evaluation.export": {
    label: t`Results exported`,
    tell: (p) => t`Exported the results of ${{ evaluation: quoted(p.evaluation) }}`,
  },
  "poll.create": { label: t`Poll made`, tell: (p) => t`Made the poll ${{ code: p.code }}` },
  "poll.update": { label: t`Poll changed`, tell: (p) => t`Changed the poll ${{ code: p.code }}` },
  "poll.delete": { label: t`Poll deleted`, tell: (p) => t`Deleted the poll ${{ code: p.code }}` },
  "user.ask_help": { label: t`Help asked`, tell: () => t`Asked the help assistant a question` },
  "user.start_viewing": {
    label: t`Viewing as a student`,
    tell: (p) => t`Began to view the app as ${{ person: p.person }}`,
  },
  "user.end_viewing": { label: t`Viewing ended`, tell: () => t`Stopped viewing the app as a student` },
} satisfies Record<string, Wording>;
