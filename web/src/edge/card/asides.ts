import { count } from "../../platform/text/count.ts";
import { box, button, type Child, h, heading, muted } from "./dom.ts";
import type { Actions } from "./screens.ts";
import type { OftenMissed, Regraded } from "./tool.ts";

export function missedScreen({ total, often_missed: questions }: OftenMissed, { start }: Actions): Child[] {
  return [
    heading(total > 0 ? `You keep missing ${count(total, "question")}` : "There is nothing that you keep missing"),
    ...questions.map(({ text, missed, of, usual_answer: usual, key }) =>
      box(
        "part",
        h("p", {}, text),
        muted(`Missed in ${missed} of its last ${of} answers.`),
        usual && muted(`You usually say: ${usual}`),
        key && muted(`The answer: ${key}`),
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

export const regradedScreen = ({ regraded, next }: Regraded, { ask }: Actions): Child[] => [
  heading(`Regraded ${count(regraded, "answer")}`),
  next &&
    box(
      "buttons",
      button("Next question", () => ask(next), "primary"),
    ),
];

export const noteScreen = (note: string): Child[] => [heading("Your note"), h("p", {}, note)];
