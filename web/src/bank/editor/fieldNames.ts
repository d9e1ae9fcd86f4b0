import { t } from "@lingui/core/macro";
import { locale } from "../../platform/language/locale.ts";
import { partLabel } from "../questions/shared/letter.ts";

/** What a question's fields are called, in the form that they have after the first of a list. */
export const FIELD_NAMES = {
  answers: t`answers`,
  attachments: t`attachments`,
  caseSensitive: t`case sensitive`,
  condition: t`condition`,
  convertUnits: t`other units are converted`,
  correct: t`is right`,
  credit: t`credit`,
  decimals: t`decimals`,
  defaultPoints: t`default points`,
  digits: t`digits`,
  explanation: t`explanation`,
  expression: t`algebra`,
  feedback: t`feedback`,
  form: t`form`,
  format: t`format`,
  formula: t`formula`,
  gives: t`carries forward`,
  hints: t`hints`,
  ignoreAccents: t`ignore accents`,
  language: t`language`,
  max: t({ message: "to", context: "range" }),
  min: t({ message: "from", context: "range" }),
  multiple: t`several may be picked`,
  number: t`number`,
  parts: t`parts`,
  points: t`points`,
  policy: t`scoring`,
  prompt: t`prompt`,
  question: t`question`,
  reference: t`model answer`,
  regex: t`pattern`,
  rubric: t`rubric`,
  shuffle: t`shuffle`,
  significantDigits: t`significant digits`,
  step: t`step`,
  symbols: t`symbols`,
  target: t`target`,
  tolerance: t`tolerance`,
  tolerancePercent: t`tolerance in %`,
  type: t`type`,
  unit: t`unit`,
  unitRequired: t`unit must be given`,
  values: t`values`,
  variables: t`variables`,
  weight: t`weight`,
  wordLimit: t`word limit`,
};

const ROW_NAMES = new Map<string, (number: number) => string>([
  ["answers", (number) => t`answer ${number}`],
  ["blanks", (number) => t`blank ${number}`],
  ["choices", (number) => t`choice ${number}`],
  ["criteria", (number) => t`criterion ${number}`],
  ["datasets", (number) => t`row ${number}`],
  ["decoys", (number) => t`decoy ${number}`],
  ["hints", (number) => t`hint ${number}`],
  ["items", (number) => t({ message: `item ${number}`, context: "to be ordered" })],
  ["levels", (number) => t`level ${number}`],
  ["pairs", (number) => t`pair ${number}`],
  ["parts", (number) => t`part ${{ letter: partLabel(number - 1) }}`],
  ["variables", (number) => t`variable ${{ name: number }}`],
]);

/** A script's draft may have a list that no type knows. */
export const rowName = (list: string, position: number) =>
  ROW_NAMES.get(list)?.(position + 1) ?? `${list} ${position + 1}`;

export const capitalised = (name: string) => name.charAt(0).toLocaleUpperCase(locale) + name.slice(1);
