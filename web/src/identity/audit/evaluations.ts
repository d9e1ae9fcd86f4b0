import { plural, t } from "@lingui/core/macro";
import { named, type Payload, type Wording } from "./wording.ts";

function move(p: Payload): string {
  const evaluation = named(p.evaluation);
  switch (p.state === "scheduled" ? "schedule" : p.move) {
    case "schedule":
      return t`Scheduled “${evaluation}”`;
    case "unstart":
      return t`Made a draft again of “${evaluation}”`;
    case "pause":
      return t`Paused “${evaluation}”`;
    case "resume":
      return t`Resumed “${evaluation}”`;
    case "close":
      return t`Closed “${evaluation}”`;
    default:
      return t`Started “${evaluation}”`;
  }
}

function extension(p: Payload): string {
  const [evaluation, count] = [named(p.evaluation), Math.round(Number(p.seconds) / 6) / 10];
  return p.studentId
    ? t`Gave one student ${plural(count, { one: "# minute", other: "# minutes" })} more in “${evaluation}”`
    : t`Gave everyone ${plural(count, { one: "# minute", other: "# minutes" })} more in “${evaluation}”`;
}

function printing(p: Payload): string {
  const [evaluation, count] = [named(p.evaluation), Number(p.count)];
  return p.discarded
    ? t`Discarded ${plural(count, { one: "# paper", other: "# papers" })} of “${evaluation}”`
    : t`Printed ${plural(count, { one: "# paper", other: "# papers" })} of “${evaluation}”`;
}

function entering(p: Payload): string {
  const evaluation = named(p.evaluation);
  if (p.step === "clear") return t`Cleared a paper of “${evaluation}”`;
  return p.step === "correct" ? t`Corrected a paper of “${evaluation}”` : t`Entered a paper of “${evaluation}”`;
}

function reopening(p: Payload): string {
  const evaluation = named(p.evaluation);
  if (p.studentId) return t`Let a student begin “${evaluation}” after its close`;
  return p.attemptId
    ? t`Reopened an attempt at “${evaluation}”`
    : t`Reopened all attempts whose time ran out at “${evaluation}”`;
}

function flagging(p: Payload): string {
  const evaluation = named(p.evaluation);
  if (p.step === "settle") return t`Settled a flag in “${evaluation}”`;
  return p.step === "withdraw" ? t`Withdrew a flag in “${evaluation}”` : t`Flagged an answer in “${evaluation}”`;
}

function regrading(p: Payload): string {
  const [evaluation, count] = [named(p.evaluation), Number(p.changed)];
  if (p.tookBack) {
    return t`Took back a regrade of a question of “${evaluation}”, which changed ${plural(count, { one: "# result", other: "# results" })}`;
  }
  return p.neutralised
    ? t`Neutralised a question of “${evaluation}”, which changed ${plural(count, { one: "# result", other: "# results" })}`
    : t`Regraded a question of “${evaluation}”, which changed ${plural(count, { one: "# result", other: "# results" })}`;
}

export const EVALUATION_ACTIONS = {
  "evaluation.create": {
    label: t`Evaluation made`,
    tell: (p) =>
      p.template
        ? t`Made the template “${{ evaluation: named(p.evaluation) }}”`
        : t`Made the evaluation “${{ evaluation: named(p.evaluation) }}”`,
  },
  "evaluation.update": {
    label: t`Evaluation changed`,
    tell: (p) => t`Changed “${{ evaluation: named(p.evaluation) }}”`,
  },
  "evaluation.delete": {
    label: t`Evaluation deleted`,
    tell: (p) =>
      p.archived
        ? t`Archived “${{ evaluation: named(p.evaluation) }}”`
        : t`Deleted “${{ evaluation: named(p.evaluation) }}”`,
  },
  "evaluation.rehearse": {
    label: t`Evaluation rehearsed`,
    tell: (p) => t`Rehearsed “${{ evaluation: named(p.evaluation) }}”`,
  },
  "evaluation.move": {
    label: t`Evaluation started, paused or closed`,
    tell: move,
  },
  "evaluation.extend": { label: t`Time extended`, tell: extension },
  "evaluation.sittings": {
    label: t`Sittings changed`,
    tell: (p) => t`Changed who sits “${{ evaluation: named(p.evaluation) }}”, or when`,
  },
  "evaluation.waive": {
    label: t`Late penalty waived`,
    tell: (p) =>
      p.waived
        ? t`Waived a student’s late penalty in “${{ evaluation: named(p.evaluation) }}”`
        : t`Put back a student’s late penalty in “${{ evaluation: named(p.evaluation) }}”`,
  },
  "evaluation.print": {
    label: t`Papers printed or discarded`,
    tell: printing,
  },
  "evaluation.enter": {
    label: t`Paper entered`,
    tell: entering,
  },
  "evaluation.reopen": {
    label: t`Attempt reopened`,
    tell: reopening,
  },
  "evaluation.grade": {
    label: t`Answer graded`,
    tell: (p) => t`Graded an answer in “${{ evaluation: named(p.evaluation) }}”`,
  },
  "evaluation.criteria": {
    label: t`Criteria changed`,
    tell: (p) =>
      t`Changed the criteria of a question of “${{ evaluation: named(p.evaluation) }}”, which changed the points of ${plural({ count: Number(p.changed) }, { one: "# answer", other: "# answers" })}`,
  },
  "evaluation.assign": {
    label: t`Question given to graders`,
    tell: (p) => t`Changed who grades a question of “${{ evaluation: named(p.evaluation) }}”`,
  },
  "evaluation.flag": {
    label: t`Answer flagged`,
    tell: flagging,
  },
  "evaluation.regrade": {
    label: t`Question regraded`,
    tell: regrading,
  },
  "evaluation.release": {
    label: t`Results released`,
    tell: (p) => t`Released the results of “${{ evaluation: named(p.evaluation) }}”`,
  },
  "evaluation.appeal_period": {
    label: t`Period for appeals changed`,
    tell: (p) =>
      p.appealsUntil
        ? t`Set the period for appeals on “${{ evaluation: named(p.evaluation) }}”`
        : t`Ended the period for appeals on “${{ evaluation: named(p.evaluation) }}”`,
  },
  "attempt.appeal": {
    label: t`Appeal made`,
    tell: (p) => t`Appealed a question in “${{ evaluation: named(p.evaluation) }}”`,
  },
  "evaluation.reply": {
    label: t`Appeal answered`,
    tell: (p) =>
      p.changesGrade
        ? t`Replied to an appeal in “${{ evaluation: named(p.evaluation) }}”, and graded the answer again`
        : t`Replied to an appeal in “${{ evaluation: named(p.evaluation) }}”`,
  },
  "evaluation.unrelease": {
    label: t`Results withdrawn`,
    tell: (p) => t`Withdrew the results of “${{ evaluation: named(p.evaluation) }}”`,
  },
  "evaluation.export": {
    label: t`Results exported`,
    tell: (p) => t`Exported the results of “${{ evaluation: named(p.evaluation) }}”`,
  },
} satisfies Record<string, Wording>;
