import { count } from "./count.ts";
import { box, button, type Child, h, heading, muted } from "./dom.ts";
import type { Actions } from "./screens.ts";
import { richText } from "./text.ts";
import type { OftenMissed, PastMistakes, Regraded } from "./tool.ts";

/** One of an entry's texts, after the words that say what it is. */
function field<Name extends string>(
  entry: Partial<Record<Name, unknown>> & { markdown?: string[] },
  name: Name,
  lead?: string,
): Child {
  const text = entry[name];
  if (typeof text !== "string" || !text) return null;
  const drawn = richText(text, entry.markdown?.includes(name) ? "markdown" : "plain");
  return lead ? box("muted led", `${lead} `, drawn) : drawn;
}

export function missedScreen({ total, often_missed: questions }: OftenMissed, { start }: Actions): Child[] {
  return [
    heading(total > 0 ? `You keep missing ${count(total, "question")}` : "There is nothing that you keep missing"),
    ...questions.map((question) =>
      box(
        "part",
        field(question, "text"),
        muted(`Missed in ${question.missed} of its last ${question.of} answers.`),
        field(question, "usual_answer", "You usually say:"),
        field(question, "key", "The answer:"),
      ),
    ),
    start &&
      total > 0 &&
      box(
        "buttons",
        button("Practise these", () => start({ often_missed: true }), "primary"),
      ),
  ];
}

export function mistakesScreen({ total, past_mistakes: mistakes }: PastMistakes, { start }: Actions): Child[] {
  return [
    heading(total > 0 ? `You have missed ${count(total, "question")}` : "You have made no mistakes"),
    ...mistakes.map((mistake) =>
      box(
        "part",
        field(mistake, "text"),
        mistake.skipped ? muted("You skipped it.") : field(mistake, "answered", "You said:"),
        field(mistake, "key", "The answer:"),
        mistake.right_since && muted("You have had it right since."),
      ),
    ),
    start &&
      mistakes.some(({ right_since: isMended }) => !isMended) &&
      box(
        "buttons",
        button("Practise my mistakes", () => start({ mode: "mistakes" }), "primary"),
      ),
  ];
}

export const regradedScreen = ({ regraded, next }: Regraded, { ask }: Actions): Child[] => [
  heading(`Regraded ${count(regraded, "answer")}`),
  next &&
    box(
      "buttons",
      button("Next question", () => ask(next), "primary"),
    ),
];

export const noteScreen = (note: string): Child[] => [heading("Your note"), h("p", { dir: "auto" }, note)];
