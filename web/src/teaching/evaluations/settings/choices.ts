import { t } from "@lingui/core/macro";
import type { Choice } from "../../../platform/ui/Choices.tsx";
import { MODE_NAMES } from "../../exam/standing.ts";
import type { Evaluation } from "../evaluations.ts";

export const FIXED = t`A student has begun, so this is fixed.`;

export const MODES: Choice<Evaluation["mode"]>[] = [
  { value: "exam", label: MODE_NAMES.exam, description: t`One attempt. Students see results when you release them.` },
  { value: "exercise", label: MODE_NAMES.exercise, description: t`Retakes, with feedback as soon as an attempt ends.` },
];

export const FEEDBACK: Choice<Evaluation["feedback"]>[] = [
  {
    value: "full",
    label: t`Everything`,
    description: t`Their grade, answers and points, with the keys and explanations.`,
  },
  { value: "points", label: t`Points`, description: t`Their grade, and each answer with its points and your comment.` },
  { value: "grade", label: t`Grade only`, description: t`Their total and their grade, and no question.` },
  { value: "none", label: t`Nothing` },
];

export const KEEP: Choice<Evaluation["keep"]>[] = [
  { value: "best", label: t`The best` },
  { value: "last", label: t`The last` },
];

export const SHOW_KEYS: Choice<Evaluation["showKeys"]>[] = [
  { value: "attempt", label: t`After each attempt` },
  { value: "close", label: t`After the close` },
];

export const RESIT_COUNTS: Choice<NonNullable<Evaluation["resitCounts"]>>[] = [
  { value: "better", label: t`Only if it is better` },
  { value: "always", label: t`Always` },
];
