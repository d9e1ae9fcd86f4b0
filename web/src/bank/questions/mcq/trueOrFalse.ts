import { t } from "@lingui/core/macro";

/** The choices that an import or the editor's button gives a true-or-false question. They are stored in English. */
export const TRUE_OR_FALSE = ["True", "False"];

const SHOWN = new Map([
  ["True", t`True`],
  ["False", t`False`],
]);

/** An empty choice is a row of the editor that waits to be filled in. */
export function areTrueAndFalse(choices: readonly { text: string }[]): boolean {
  const texts = choices.map(({ text }) => text).filter(Boolean);
  return texts.length === 2 && TRUE_OR_FALSE.every((word) => texts.includes(word));
}

/** One of a question's `choices`, as its reader is shown it. */
export const choiceInReadersWords = (text: string, choices: readonly { text: string }[]) =>
  (areTrueAndFalse(choices) && SHOWN.get(text)) || text;

/** Any other choices are the author's words, and stay. */
export const inReadersWords = <Choice extends { text: string }>(choices: readonly Choice[]): Choice[] =>
  choices.map((choice) => ({ ...choice, text: choiceInReadersWords(choice.text, choices) }));

export function inStoredWords<Choice extends { text: string }>(choices: Choice[]): Choice[] {
  const stored = choices.map((choice) => ({
    ...choice,
    text: TRUE_OR_FALSE.find((word) => SHOWN.get(word) === choice.text) ?? choice.text,
  }));
  return areTrueAndFalse(stored) ? stored : choices;
}
