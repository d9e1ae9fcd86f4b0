import { readFileSync } from "node:fs";
import { join } from "node:path";
import { parse } from "yaml";
import { z } from "zod";
import type { Installation } from "./installation.ts";

export const QUIZ = "sample";
export const LABEL = "Sample quiz";

/** Another file may stand in if it has 2 to 50 questions, no duplicates, and each answer spelled as its choice is. */
const file = process.env.E2E_QUIZ_FILE || join(import.meta.dirname, "../fixtures/shell.yaml");

const mark = z.stringbool().default(false);
const Item = z
  .object({
    question: z.string(),
    choices: z.array(z.string()),
    answer: z.union([z.string(), z.array(z.string())]),
    category: z.string().nullable().default(null),
    explanation: z.string().nullable().default(null),
    choice_explanations: z.record(z.string(), z.string()).nullable().default(null),
    disabled: mark,
    important: mark,
  })
  .transform((item) => ({ ...item, answer: [item.answer].flat().join("\n") }));
const Bank = z.union([z.array(Item), z.object({ questions: z.array(Item) }).transform((bank) => bank.questions)]);

/** What the API should reply for a file, worked out with a YAML parser that is not the product's. */
export function questionsIn(yaml: string) {
  // The failsafe schema reads `80` and `no` as the text typed.
  return Bank.parse(parse(yaml, { schema: "failsafe" }));
}

export const questions = questionsIn(readFileSync(file, "utf8"));

export async function loadQuiz({ quiz }: Pick<Installation, "quiz">): Promise<void> {
  await quiz("questions", "load", file, "--name", QUIZ, "--label", LABEL);
}
