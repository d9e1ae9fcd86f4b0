import { expect, test } from "vitest";
import { emptyWriting, inMarkdown, merged, writingOf } from "./work.ts";

const work = (categoryId: number | null, tags: string[]) => ({
  ...emptyWriting("open", "plain"),
  name: "",
  categoryId,
  tags,
});

test("a merge keeps what each editor did to the category and the tags", () => {
  const before = work(1, ["both", "mine goes", "theirs goes"]);
  const mine = work(1, ["both", "theirs goes", "mine"]);
  const theirs = work(2, ["both", "mine goes", "theirs"]);
  expect(merged(before, mine, theirs)).toEqual(work(2, ["both", "theirs", "mine"]));
  expect(merged(before, { ...mine, categoryId: null }, theirs).categoryId).toBe(null);
});

test("a merge keeps the name of whoever changed it", () => {
  const named = (name: string) => ({ ...work(null, []), name });
  expect(merged(named("old"), named("old"), named("theirs")).name).toBe("theirs");
  expect(merged(named("old"), named(""), named("theirs")).name).toBe("");
});

test("turning to Markdown leaves alone what the learner is to type", () => {
  const config = { prompt: "2*3*4", answers: [{ text: "*a*", feedback: "*a*" }] };
  expect(inMarkdown({ ...emptyWriting("short", "plain"), config }).config).toEqual({
    prompt: "2\\*3\\*4",
    answers: [{ text: "*a*", feedback: "\\*a\\*" }],
  });
});

test("a script's draft opens whatever its shape", () => {
  const open = (config: unknown) => writingOf({ type: "order", config, format: "plain", explanation: null }).config;
  expect(open({ prompt: "Sort" })).toEqual({ prompt: "Sort", items: ["", "", ""] });
  expect(JSON.parse(open({ prompt: "Sort", items: [1, 2] }).prompt)).toEqual({ prompt: "Sort", items: [1, 2] });
});
