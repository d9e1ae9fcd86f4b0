import { letter, partLabel } from "../../bank/questions/shared/letter.ts";
import { boundsOf, inDigits } from "../../bank/questions/shared/numbers.ts";
import { type Meaning, twoReadings } from "../../bank/questions/shared/twoReadings.ts";
import { count } from "./count.ts";
import { bar, box, button, type Child, h, heading, muted } from "./dom.ts";
import { fieldsOf } from "./fields.ts";
import { richText } from "./text.ts";
import type { Asked, Ended, Graded, Progress, Question, Summary } from "./tool.ts";

/** What a screen can have done. Each is absent where the host, or the card's knowledge, does not allow it. */
export interface Actions {
  answer?(asked: Asked, given: { answer: string[][] } | { rating: string }): void;
  /** Gives the question with its next hint. */
  hint?(asked: Asked): Promise<Asked | undefined>;
  start?(options: { mode?: string; category?: string; often_missed?: boolean }): void;
  goBack?(action: "undo" | "right", asked: Asked): void;
  finish?(runId: number): void;
  showProgress?(): void;
  explain?(): void;
  ask(asked: Asked): void;
  warn(message: string): void;
}

const RATINGS = { again: "Not at all", hard: "With effort", good: "Well", easy: "Easily" };

const buttons = (...children: Child[]) => box("buttons", ...children);

const isBlank = (words: string[]) => !words.join("").trim();

function nameOf({ value }: Meaning): string {
  const bounds = boundsOf(value);
  return bounds ? `${inDigits(value)} (between ${bounds.below} and ${bounds.above})` : inDigits(value);
}

function hintsOf(asked: Asked, { hint }: Actions) {
  const list = h("div", { className: "stack hints", ariaLive: "polite" });
  // The fields stay as they are, with what has been typed in them.
  const more = button("Hint", async () => more.ariaDisabled === "true" || draw(await hint?.(asked)));
  function draw(latest: Asked | undefined) {
    if (!latest) return;
    for (const text of latest.hints?.slice(list.childElementCount) ?? []) {
      list.append(box("part", muted(`Hint ${list.childElementCount + 1}`), richText(text, asked.question.format)));
    }
    more.textContent = `Hint (${latest.hints_left ?? 0})`;
    more.ariaDisabled = String(!latest.hints_left);
  }
  draw(asked);
  return { list, more: hint && Boolean(asked.hints_left) && more };
}

export function questionScreen(asked: Asked, offered: Actions): Child[] {
  const [{ position, total, repeats, question }, { answer, warn }] = [asked, offered];
  const { controls, read } = fieldsOf(question);
  const parts = question.parts ?? [question];
  const isOpen = parts.every(({ type }) => type === "open");
  const hints = hintsOf(asked, offered);
  const meanings = h("fieldset", { className: "stack", tabIndex: -1 });
  /** Sends the words of each part, once the learner has said what they mean by each number with two readings. */
  function send(all: string[][]) {
    const unsettled = (words: string[], part: number) =>
      words.flatMap((word, at) =>
        parts[part]?.numeric?.[at] && twoReadings(word).length > 0 ? { words, word, part, at } : [],
      );
    const [first] = all.flatMap(unsettled);
    if (!first) return answer?.(asked, { answer: all });
    const { words, word, part, at } = first;
    const options = twoReadings(word).map((it) =>
      button(nameOf(it), () => send(all.with(part, words.with(at, it.text)))),
    );
    const lead = [question.parts && `Part ${partLabel(part)}: `, parts[part]?.blanks && `Blank ${at + 1}: `];
    meanings.replaceChildren(h("legend", {}, ...lead, `Which do you mean by “${word.trim()}”?`), buttons(...options));
    // Below the buttons, so that a second press of Check cannot answer it.
    actions.after(meanings);
    meanings.focus();
  }
  let warnedOf: string | undefined;
  function check() {
    const all = read();
    const blank = all.flatMap((words, part) => (isBlank(words) ? partLabel(part) : [])).join(", ");
    if (!isOpen && all.every(isBlank)) return warn("Give an answer first.");
    if (isOpen || !blank || blank === warnedOf) return send(all);
    warnedOf = blank;
    warn(`These parts have no answer: ${blank}. Check again to leave them out.`);
  }
  const pass = () =>
    answer?.(asked, { answer: parts.map((part) => (part.blanks ?? part.prompts ?? [""]).map(() => "")) });

  const prompt = Object.assign(richText(question.text, question.format), { id: "prompt" });
  const fields = h("fieldset", { className: "stack", disabled: !answer }, ...controls);
  fields.setAttribute("aria-labelledby", prompt.id);
  // A sandbox may forbid forms, so Enter is ours to handle.
  fields.onkeydown = ({ key, target, repeat, isComposing }) => {
    if (key === "Enter" && target instanceof HTMLInputElement && !repeat && !isComposing) check();
  };
  fields.oninput = () => meanings.remove();
  const actions = answer
    ? buttons(
        button(isOpen ? "Show the answer" : "Check", check, "primary"),
        !isOpen && button("I don’t know", pass),
        hints.more,
      )
    : muted("Give your answer in the chat.");
  const title = heading(repeats ? `Question ${repeats} again` : `Question ${position} of ${total}`);
  return [title, !repeats && bar((100 * (position - 1)) / total), prompt, fields, hints.list, actions];
}

export function verdictOf({
  correct,
  skipped,
  partial_credit_pct: partly,
}: Pick<Graded, "correct" | "skipped" | "partial_credit_pct">): string {
  if (correct === null) return "Compare your answer";
  if (skipped) return "Skipped";
  return correct ? "Right" : partly ? `Partly right: ${partly}%` : "Wrong";
}

type Told = Pick<Graded, "correct" | "partial_credit_pct" | "key" | "feedback">;

const toneOf = ({ correct, partial_credit_pct: partly }: Told) =>
  correct === null ? "" : correct ? "right" : partly ? "partly" : "wrong";

const captioned = (caption: string, text: string | null | undefined, format: Graded["format"]) =>
  text && box("part", muted(caption), richText(text, format));

/** A question or one of its parts, with the learner's answer and the key. */
function compared(
  { correct, key }: Told,
  question: Question | undefined,
  words: string[] | undefined,
  format: Graded["format"],
): Child[] {
  const typed = ["short", "cloze", "open"].includes(question?.type ?? "");
  // A typed key is not Markdown: the stars of `2*a*x` are no emphasis.
  const isKeyTyped = question?.type === "short" || question?.symbols?.some(Boolean);
  return [
    question && richText(question.text, format),
    captioned(
      "Your answer",
      words && (typed ? words.join("\n") : spelledOut(words, question)),
      typed ? "plain" : format,
    ),
    !(correct && words && !typed) &&
      captioned(correct === null ? "Model answer" : "The answer", key, isKeyTyped ? "plain" : format),
  ];
}

const remarks = ({ feedback = {} }: Told, format: Graded["format"]) =>
  Object.entries(feedback).map(([name, text]) => captioned(/\d/.test(name) ? "Note" : `On ${name}`, text, format));

export function resultScreen(graded: Graded, about: { asked?: Asked; answer?: string[][] }, actions: Actions): Child[] {
  const { correct, explanation, format, next, summary } = graded;
  const [{ asked, answer }, { goBack }] = [about, actions];
  const question = asked?.question;
  const parts = graded.parts?.map((told, position) =>
    box(
      "summary stack",
      h("h2", { className: toneOf(told) }, `Part ${told.part}. ${verdictOf(told)}`),
      ...compared(told, question?.parts?.[position], answer?.[position], format),
      ...remarks(told, format),
      told.note && muted(told.note),
    ),
  );

  const explain = actions.explain && button("Explain this", actions.explain);
  const rate = ([rating, label]: [string, string]) => next && button(label, () => actions.answer?.(next, { rating }));
  const ratings =
    actions.answer &&
    box(
      "part",
      muted(parts ? "How well did you recall the open parts?" : "How well did you recall it?"),
      buttons(...Object.entries(RATINGS).map(rate)),
    );
  return [
    heading(verdictOf(graded), toneOf(graded)),
    ...(parts
      ? [question && richText(question.text, format), ...parts]
      : compared(graded, question, answer?.flat(), format)),
    captioned("Explanation", explanation, format),
    captioned("Your note", graded.learner_note, "plain"),
    ...remarks(graded, format),
    correct === null
      ? ratings
      : next &&
        buttons(
          button("Next question", () => actions.ask(next), "primary"),
          explain,
        ),
    summary && summaryOf(summary, Boolean(graded.mistakes_left), actions, explain),
    asked &&
      goBack &&
      buttons(
        correct === false && button("I was right", () => goBack("right", asked)),
        button("Undo", () => goBack("undo", asked)),
      ),
  ];
}

/** Letters, with the choices that they stand for. */
function spelledOut(letters: string[], question: Question | undefined): string {
  const { choices = [], prompts } = question ?? {};
  const named = new Map(choices.map((text, position) => [letter(position), text]));
  const line = (name: string, at: number) =>
    named.has(name) && (prompts ? `${prompts[at]} → ${named.get(name)}` : `${name}. ${named.get(name)}`);
  return letters
    .flatMap((word) => word.split(", "))
    .map(line)
    .filter(Boolean)
    .join("\n");
}

function summaryOf(
  { score, total, pct }: Summary,
  hasMistakes: boolean,
  { start, showProgress }: Actions,
  explain: Child,
): Child {
  return box(
    "summary stack",
    h("h2", {}, `Finished: ${score} of ${total} right (${pct}%)`),
    bar(pct),
    buttons(
      start && hasMistakes && button("Practise my mistakes", () => start({ mode: "mistakes" }), "primary"),
      showProgress && button("Show my progress", showProgress),
      explain,
    ),
  );
}

export function endScreen({ run_id, summary, mistakes_left }: Omit<Ended, "finished">, actions: Actions): Child[] {
  const { finish } = actions;
  if (!summary) {
    return [
      heading("Every question has an answer"),
      finish && buttons(button("Finish and see the score", () => finish(run_id), "primary")),
    ];
  }
  const { pct } = summary;
  return [
    heading("The run is over"),
    pct === null
      ? muted("No question was answered.")
      : summaryOf({ ...summary, pct }, Boolean(mistakes_left), actions, false),
  ];
}

export function progressScreen(progress: Progress, { start }: Actions): Child[] {
  const { due, exam, weak_topics: topics } = progress;
  const isDue = due.new + due.reviews > 0;
  const share = (name: string, percent: number) => box("share", h("span", {}, name), bar(percent), `${percent}%`);
  return [
    heading(isDue ? `Today: ${count(due.new, "new question")} and ${count(due.reviews, "review")}` : "Done for today"),
    exam &&
      h(
        "p",
        {},
        h("b", { className: exam.on_track ? "right" : "partly" }, exam.on_track ? "On track. " : "Behind. "),
        `${count(exam.days_left, "day")} to the exam: ${exam.predicted_pct}% predicted, for a target of ${exam.target_pct}%.`,
      ),
    box(
      "part",
      share("Known, of those seen", progress.known_pct),
      muted(`Seen ${progress.seen} of ${progress.questions} · ${count(progress.mistakes, "mistake")}`),
    ),
    topics.length > 0 &&
      box(
        "part",
        h("h2", {}, "Weakest topics"),
        ...topics.map((topic) =>
          share(`${topic.category} (seen ${topic.seen} of ${topic.questions})`, topic.known_pct),
        ),
      ),
    start &&
      buttons(
        button(isDue ? "Start on today’s work" : "Practise more", () => start(isDue ? { mode: "due" } : {}), "primary"),
        progress.mistakes > 0 && button("Practise my mistakes", () => start({ mode: "mistakes" })),
      ),
  ];
}
