import { expect, test } from "vitest";
import { z } from "zod";
import { connectOverHttp } from "../mcp/clients.ts";
import { call } from "../mcp/results.ts";
import { expectShown, expectText, heading } from "../support/browser.ts";
import { browseAsOwner } from "../support/people.ts";
import { PRACTICE, serverWithEveryType } from "../support/practice.ts";

const Asked = z.object({
  run_id: z.number(),
  position: z.number(),
  question: z.object({ choices: z.array(z.string()), prompts: z.array(z.string()).default([]) }),
});
const Graded = z.looseObject({ correct: z.boolean().nullable(), next: z.unknown() });

test("the official client tutors through a whole run, which then shows in the web history", async () => {
  const server = await serverWithEveryType();
  const client = await connectOverHttp(server);
  const practice = (args: Record<string, unknown>) => call(client, "practice", args);

  let next = await practice({ action: "start", quiz_name: "networks", mode: "ordered" });
  let last: unknown;
  const verdicts = [];
  while (next) {
    expect(JSON.stringify(next)).not.toMatch(/overrides|only the default|change alone/);
    const { run_id, position, question } = Asked.parse(next);
    const letters = (...texts: string[]) => texts.map((text) => "ABC"[question.choices.indexOf(text)]);
    const ports = question.prompts.map((service) => (service === "SSH" ? "twenty-two" : "fifty-three"));
    const answers = [
      letters("22")[0],
      letters("SSH", "SMTP"),
      "DNS",
      ["80", "TCP"],
      letters(...ports),
      letters("First", "Second"),
      "To swap one out",
    ];
    const given = verdicts.at(-1) === null ? { rating: "good" } : { answer: answers[position - 1] };
    const graded = Graded.parse(await practice({ action: "answer", run_id, position, ...given }));
    verdicts.push(graded.correct);
    [last, next] = [graded, graded.next];
  }
  expect(verdicts).toEqual([false, true, true, true, true, true, null, true]);
  expect(last).toMatchObject({ summary: { score: 6, total: 7, pct: 86 } });

  const page = await browseAsOwner(server, `${PRACTICE}/history`);
  await expectText(page.getByRole("table"), "86% (6 of 7)");
  await page.getByRole("table").getByRole("link").click();
  await expectShown(heading(page, "6 of 7 right"));
  await expectText(page.getByRole("main"), "To swap one out");
});
