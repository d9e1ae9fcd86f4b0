import { t } from "@lingui/core/macro";
import { authorsNumber } from "../shared/numbers.ts";
import { PLACEHOLDER, symbolsIn } from "./formulas.ts";
import type { Accepted } from "./lists.ts";

export const ANSWER_KINDS = {
  text: t`Text`,
  number: t({ message: "Number", context: "kind of answer" }),
  formula: t`Formula`,
  expression: t`Algebra`,
  regex: t`Pattern`,
};

export type AnswerKind = keyof typeof ANSWER_KINDS;

export const kindOfAnswer = (answer: Accepted) =>
  (Object.keys(ANSWER_KINDS) as AnswerKind[]).findLast((kind) => answer[kind] != null) ?? "text";

export const writtenIn = (answer: Accepted) => String(answer[kindOfAnswer(answer)] ?? "");

export const isNumeric = (answer: Accepted) => answer.number != null || answer.formula != null;

export const TOLERANCES = ["tolerance", "tolerancePercent", "significantDigits"] as const;

export type Tolerance = (typeof TOLERANCES)[number];

/** Learners round on the way to a computed number, so an exact key would grade right work as wrong. */
const USUAL_PERCENT = 1;

/** The same answer as another kind, with each setting that this kind has too. */
export function asKind(answer: Accepted, kind: AnswerKind, variables: string[]): Accepted {
  const { text, number, formula, expression, regex, symbols, form, credit, feedback, ...quantity } = answer;
  const written = writtenIn(answer);
  const bare = written.replace(PLACEHOLDER, "$1");
  const percent = TOLERANCES.every((tolerance) => answer[tolerance] == null) && { tolerancePercent: USUAL_PERCENT };
  const own: Record<AnswerKind, Accepted> = {
    text: { text: written },
    number: { number: authorsNumber(written) ?? written, ...quantity },
    formula: { formula: bare, ...quantity, ...percent },
    expression: { expression: bare, symbols: symbolsIn(bare, variables) },
    regex: { regex: written },
  };
  return { ...own[kind], credit, feedback };
}

/** A further formula is usually a slip in the first, and so has the same unit and tolerance. */
export function answerAfter(last: Accepted = {}): Accepted {
  const { credit, feedback, ...settings } = last;
  return last.formula == null ? { [kindOfAnswer(last)]: "" } : { ...settings, formula: "" };
}

/** The symbols follow the expression until the author has given others. */
export function withExpression(answer: Accepted, expression: string, variables: string[]): Accepted {
  const given = (answer.symbols ?? []).filter((symbol) => !variables.includes(symbol));
  const follows = given.toSorted().join() === symbolsIn(writtenIn(answer), variables).toSorted().join();
  return { ...answer, expression, symbols: follows ? symbolsIn(expression, variables) : given };
}
