import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import { expectAccessible } from "../support/accessibility.ts";
import {
  button,
  card,
  dialog,
  expectGone,
  expectShown,
  expectText,
  field,
  heading,
  link,
  row,
} from "../support/browser.ts";
import { call } from "../support/classroom.ts";
import { CAPITAL, cellsOf, closedExam, IRON, pick, typed } from "../support/graded-exam.ts";
import { expectToast, undo } from "../support/pools.ts";

const paper: [object, number][] = [
  [CAPITAL, 1],
  [IRON, 3],
];
const strong = [pick(1), typed("Fe")];
const weak = [pick(0), typed("Ir")];

async function expectPreview(page: Page, rows: string[][]) {
  await button(page, "Preview who changes").click();
  await expectShown(button(page, "Regrade for everyone"));
  expect(await cellsOf(page, "Who changes")).toEqual(rows);
}

test("the statistics point at a wrong key, in the pool too, and lead to its regrade", async () => {
  const answers = Object.fromEntries([..."ABCDEFGHIJ"].map((name, at) => [`Student ${name}`, at < 6 ? strong : weak]));
  const { page, id, poolId } = await closedExam({ paper, answers });
  await call(page, "POST", `/evaluations/${id}/release`);
  // A job works the quiz's statistics out after the release.
  await expect.poll(() => call(page, "GET", `/pools/${poolId}/statistics`)).toHaveLength(paper.length);

  await page.goto(`/pools/${poolId}/review`);
  await expectText(card(page, "The key may be wrong"), "Canberra");
  await expect
    .poll(async () => (await cellsOf(page, "Statistics"))[0])
    .toEqual([CAPITAL.question, "1", "10", "40%", "−1"]);
  await expectAccessible(page, "pool-statistics");
  await link(card(page, "The key may be wrong"), CAPITAL.question).click();
  await expectText(card(page, "How it did"), "6 picks, 6 in the stronger half");
  await expectAccessible(page, "question-statistics");

  await page.goto(`/evaluations/${id}/statistics`);
  // Six totals of 3 and four of 1: the variance is 9.6 / 9, and the two items' are 2.4 / 9 and 21.6 / 9.
  await expect
    .poll(() => card(page, "6 of 10 students passed").locator("dd strong").allInnerTexts())
    .toEqual(["2.2", "3", "1.03", "−3"]);
  await expectAccessible(page, "statistics");

  await page.locator(".notice").getByRole("button", { name: "Regrade question 1" }).click();
  await field(dialog(page), "A is right").uncheck();
  await button(page, "Preview who changes").click();
  await expectShown(dialog(page).getByRole("alert").first());
  await field(dialog(page), "B is right").check();
  await expectAccessible(page, "regrade-edit");
  await button(page, "Preview who changes").click();
  await expectShown(heading(page, "10 results would change"));
  await expectAccessible(page, "regrade-preview");
  await button(page, "Regrade for everyone").click();
  await expectToast(page, "10 results changed");
  await expectGone(page.getByText("may be wrong"));

  await undo(page, "The regrade is undone");
  await expectShown(page.getByText("The key of question 1 may be wrong."));
});

test("a second key, the pool's latest version and neutralising each show who changes", async () => {
  const { page, id, poolId, questionIds } = await closedExam({ paper, answers: { Amara: strong, Bruno: weak } });
  const address = `/pools/${poolId}/questions/${questionIds[0]}`;
  const { revision } = await call<{ revision: number }>(page, "GET", address);
  const choices = CAPITAL.choices.map((text) => ({ text, correct: text === "Canberra" }));
  const config = { prompt: CAPITAL.question, choices };
  await call(page, "PUT", address, { type: "mcq", config, revision, publish: true, tags: [] });
  await page.goto(`/evaluations/${id}/grading`);

  await button(page, "Regrade question 1").click();
  await field(dialog(page), "B is right").check();
  const amara = ["Amara", "75% (3 of 4 points)", "100% (4 of 4 points)"];
  await expectPreview(page, [amara]);

  await button(page, "Back").click();
  await field(dialog(page), "Choice 3").fill("Hobart");
  await button(page, "Preview who changes").click();
  await expectText(dialog(page).getByRole("alert"), "would not show what the students saw");

  await field(page, "Take the quiz’s latest version").check();
  await expectPreview(page, [amara, ["Bruno", "25% Fail (1 of 4 points)", "0% Fail (0 of 4 points)"]]);
  await button(page, "Regrade for everyone").click();
  await expectToast(page, "2 results changed");

  await button(page, "Regrade question 2").click();
  await field(page, "Neutralise it").check();
  await expectPreview(page, [["Amara", "100% (4 of 4 points)", "100% (1 of 1 point)"]]);
  await button(page, "Regrade for everyone").click();
  await expectShown(page.getByText("Neutralised", { exact: true }));
  await undo(page, "The regrade is undone");
  await expectGone(page.getByText("Neutralised", { exact: true }));
});

test("a regrade is taken back from its history after a reload, and an old Undo spares a colleague's fix", async () => {
  const { page, id, student } = await closedExam({ paper, answers: { Amara: strong, Bruno: weak, Chiyo: weak } });
  const { items } = await call<{ items: { id: number }[] }>(
    page,
    "GET",
    `/attempts/${student("Chiyo").attemptId}/script`,
  );
  const override = { points: 0.5, comment: "Partly.", revision: 0 };
  await call(page, "PUT", `/attempts/${student("Chiyo").attemptId}/grades/${items[0]?.id}`, override);
  await page.goto(`/evaluations/${id}/grading`);
  await button(page, "Regrade question 1").click();
  await field(dialog(page), "B is right").check();
  await button(page, "Preview who changes").click();
  await expectText(dialog(page), "A grader’s own points stay for Chiyo.");
  await button(page, "Regrade for everyone").click();
  await expectToast(page, "1 result changed");

  const choices = CAPITAL.choices.map((text) => ({ text, correct: text === "Canberra" }));
  const fix = { config: { prompt: CAPITAL.question, choices } };
  await call(page, "POST", `/evaluations/${id}/questions/${items[0]?.id}/regrade`, fix);
  await undo(page, "has regraded this question since");

  await page.goto(`/evaluations/${id}`);
  await button(page, CAPITAL.question).click();
  await expectText(row(page, "Corrected here"), "This is the corrected question");
  await expect.poll(() => field(page, "B is right").isChecked()).toBe(true);
  await expectAccessible(page, "corrected-item");

  await page.goto(`/evaluations/${id}/grading`);
  await button(page, "Regrade question 1").click();
  await page.getByText("Earlier regrades").click();
  await expectAccessible(page, "regrade-history");
  await button(page, "Take back: Tara corrected it").last().click();
  await expectText(dialog(page), "without the later corrections");
  expect((await cellsOf(page, "Who changes")).map(([name]) => name)).toEqual(["Amara", "Bruno"]);
  await button(page, "Take it back for everyone").click();
  await expectToast(page, "2 results changed");
  await page.goto(`/evaluations/${id}`);
  await expectShown(button(page, CAPITAL.question));
  await expectGone(page.getByText("Corrected here"));
});
