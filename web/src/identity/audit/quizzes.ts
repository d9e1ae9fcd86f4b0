import { plural, t } from "@lingui/core/macro";
import { number } from "../../platform/language/format.ts";
import { startOf } from "../../platform/text/time.ts";
import { dayIn } from "../../platform/text/zones.ts";
import { named, type Payload, type Wording } from "./wording.ts";

function organising({ quiz, count, category, categoryBefore }: Payload): string {
  if (count !== undefined)
    return t`Moved, tagged or marked ${plural({ count: Number(count) }, { one: "# question", other: "# questions" })} of “${{ quiz: named(quiz) }}”`;
  if (!quiz) return t`Changed the categories of a quiz`;
  if (!categoryBefore) return t`Made the category “${{ category: named(category) }}” in “${{ quiz: named(quiz) }}”`;
  if (!category)
    return t`Deleted the category “${{ categoryBefore: named(categoryBefore) }}” of “${{ quiz: named(quiz) }}”`;
  return t`Changed the category “${{ categoryBefore: named(categoryBefore) }}” of “${{ quiz: named(quiz) }}” to “${{ category: named(category) }}”`;
}

function restoring({ quiz, restored, category, draftOf }: Payload): string {
  if (category)
    return t`Restored the category “${{ category: named(category) }}” of “${{ quiz: named(quiz) }}” from the trash`;
  if (draftOf) return t`Restored a draft of “${{ quiz: named(quiz) }}” from the trash`;
  return t`Restored ${plural({ count: Number(restored) }, { one: "# question", other: "# questions" })} of “${{ quiz: named(quiz) }}” from the trash`;
}

function sharing({ person, role, ...p }: Payload): string {
  const quiz = named(p.quiz);
  if (role === "owner") return t`Shared “${quiz}” with ${person}, as owner`;
  return role === "contributor"
    ? t`Shared “${quiz}” with ${person}, as contributor`
    : t`Shared “${quiz}” with ${person}, as reader`;
}

function clearing(p: Payload): string {
  const [quiz, count] = [named(p.quiz), Number(p.count)];
  return p.mark === "important"
    ? t`Cleared the mark “important” from ${plural(count, { one: "# question", other: "# questions" })} of “${quiz}”`
    : t`Cleared the mark “disabled” from ${plural(count, { one: "# question", other: "# questions" })} of “${quiz}”`;
}

function planning(p: Payload): string {
  const quiz = named(p.quiz);
  return typeof p.examDate === "string"
    ? t`Set the study plan of “${quiz}”, for an exam on ${{ day: dayIn(startOf(p.examDate)) }}`
    : t`Set the study plan of “${quiz}”`;
}

export const QUIZ_ACTIONS = {
  "pool.create": { label: t`Quiz made`, tell: (p) => t`Made the quiz “${{ quiz: named(p.quiz) }}”` },
  "pool.rename": {
    label: t`Quiz renamed`,
    tell: (p) => t`Renamed the quiz “${{ nameBefore: named(p.nameBefore) }}” to “${{ name: named(p.name) }}”`,
  },
  "pool.share": {
    label: t`Quiz shared`,
    tell: sharing,
  },
  "pool.unshare": {
    label: t`Sharing ended`,
    tell: (p) => t`Stopped sharing “${{ quiz: named(p.quiz) }}” with ${{ person: p.person }}`,
  },
  "pool.organise": { label: t`Quiz organised`, tell: organising },
  "pool.add_image": {
    label: t`Picture or sound added`,
    tell: (p) => t`Added a picture or a sound to “${{ quiz: named(p.quiz) }}”`,
  },
  "pool.delete": { label: t`Quiz deleted`, tell: (p) => t`Moved the quiz “${{ quiz: named(p.quiz) }}” to the trash` },
  "pool.delete_questions": {
    label: t`Questions deleted`,
    tell: (p) =>
      t`Moved ${plural({ count: Number(p.count) }, { one: "# question", other: "# questions" })} of “${{ quiz: named(p.quiz) }}” to the trash`,
  },
  "pool.import": {
    label: t`Questions imported`,
    tell: (p) =>
      t`Imported ${plural({ count: Number(p.imported) }, { one: "# question", other: "# questions" })} into “${{ quiz: named(p.quiz) }}”`,
  },
  "pool.replace": {
    label: t`Questions replaced`,
    tell: (p) =>
      t`Replaced the content of “${{ quiz: named(p.quiz) }}” with ${plural({ count: Number(p.imported) }, { one: "# question", other: "# questions" })}`,
  },
  "pool.clear_marks": {
    label: t`Marks cleared`,
    tell: clearing,
  },
  "question.create": { label: t`Question added`, tell: (p) => t`Added a question to “${{ quiz: named(p.quiz) }}”` },
  "question.update": { label: t`Question changed`, tell: (p) => t`Changed a question of “${{ quiz: named(p.quiz) }}”` },
  "question.delete": {
    label: t`Question deleted`,
    tell: (p) => t`Moved a question of “${{ quiz: named(p.quiz) }}” to the trash`,
  },
  "question.mark": {
    label: t`Question marked`,
    tell: (p) => t`Changed the marks on a question of “${{ quiz: named(p.quiz) }}”`,
  },
  "pool.plan": {
    label: t`Study plan set`,
    tell: planning,
  },
  "pool.undo_load": { label: t`Load undone`, tell: (p) => t`Undid a load of “${{ quiz: named(p.quiz) }}”` },
  "question.note": {
    label: t`Note written`,
    tell: (p) => t`Wrote a private note on a question of “${{ quiz: named(p.quiz) }}”`,
  },
  "question.regrade": {
    label: t`Practice regraded`,
    tell: (p) => t`Regraded past answers to a question of “${{ quiz: named(p.quiz) }}”`,
  },
  "run.undo": { label: t`Answer undone`, tell: (p) => t`Undid an answer in “${{ quiz: named(p.quiz) }}”` },
  "run.hint": { label: t`Hint taken`, tell: (p) => t`Took a hint in “${{ quiz: named(p.quiz) }}”` },
  "run.correct": { label: t`Answer corrected`, tell: (p) => t`Corrected an answer in “${{ quiz: named(p.quiz) }}”` },
  "run.start": {
    label: t`Run started`,
    tell: (p) =>
      t`Started a run of ${plural({ count: Number(p.count) }, { one: "# question", other: "# questions" })} in “${{ quiz: named(p.quiz) }}”`,
  },
  "run.answer": {
    label: t`Question answered`,
    tell: (p) => t`Answered question ${{ position: Number(p.position) }} of a run in “${{ quiz: named(p.quiz) }}”`,
  },
  "run.finish": { label: t`Run finished`, tell: (p) => t`Finished a run in “${{ quiz: named(p.quiz) }}”` },
  "run.discard": { label: t`Run discarded`, tell: (p) => t`Discarded a run in “${{ quiz: named(p.quiz) }}”` },
  "score.record": {
    label: t`Score recorded`,
    tell: (p) =>
      t`Recorded ${{ score: number(Number(p.score)) }} out of ${{ total: number(Number(p.total)) }} in “${{ quiz: named(p.quiz) }}”`,
  },
  "trash.restore": {
    label: t`Restored from the trash`,
    tell: restoring,
  },
  "user.purge_trash": {
    label: t`Trash emptied`,
    tell: (p) => t`Emptied the trash of ${plural({ count: Number(p.purged) }, { one: "# entry", other: "# entries" })}`,
  },
  "user.migrate_quizzes": {
    label: t`Moved from quiz-prep`,
    tell: (p) =>
      t`Copied ${plural({ count: Number(p.quizzes) }, { one: "# quiz", other: "# quizzes" })} from quiz-prep`,
  },
} satisfies Record<string, Wording>;
