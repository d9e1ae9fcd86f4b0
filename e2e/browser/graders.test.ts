import { expect, test } from "vitest";
import { expectAccessible } from "../support/accessibility.ts";
import {
  button,
  card,
  dialog,
  expectShown,
  expectText,
  expectToast,
  field,
  heading,
  link,
  row,
} from "../support/browser.ts";
import { call } from "../support/classroom.ts";
import { cellsOf, closedExam, SKY, typed } from "../support/graded-exam.ts";
import { addPerson, browseAs } from "../support/people.ts";

test("a student becomes a grader, finds what waits, grades without names, shows in the owner's progress, and leaves", async () => {
  const essay = [typed("The air scatters light.")];
  const answers = { Amara: essay, Bruno: essay, Chiyo: essay };
  const { server, page, id, courseId, student } = await closedExam({ paper: [[SKY, 2]], answers });
  const gil = addPerson(server, "Gil");
  await page.goto(`/courses/${courseId}/staff`);
  await button(page, "Add to the staff").click();
  await field(page, "Email address").fill(gil.email);
  await dialog(page).getByRole("radio", { name: "Grader" }).check();
  await expectAccessible(page, "grader-appoint");
  await button(dialog(page), "Add").click();
  await expectText(row(page, gil.email), "Grader");

  const grader = await browseAs(server, gil);
  await expectText(row(grader, "Midterm"), "3 answers to grade");
  await expectAccessible(grader, "grader-home");
  await row(grader, "Midterm").getByRole("link", { name: "Grade" }).click();
  await grader.waitForURL(new RegExp(`/marking/${id}`));
  await expectText(grader.locator("main"), SKY.question);
  expect(await grader.content()).not.toMatch(/Amara|Bruno|Chiyo/);

  type Item = { id: number; attemptId: number };
  const script = await call<{ items: [Item] }>(page, "GET", `/attempts/${student("Amara").attemptId}/script`);
  const [own] = script.items;
  await call(page, "PUT", `/attempts/${own.attemptId}/grades/${own.id}`, { points: 2, revision: 0 });
  const next = await call<{ answers: [Item] }>(grader, "POST", `/evaluations/${id}/marking/${own.id}/next`, {
    visit: 1,
  });
  await call(grader, "PUT", `/attempts/${next.answers[0].attemptId}/grades/${own.id}`, { points: 0.5, revision: 0 });

  await page.goto(`/evaluations/${id}/grading`);
  const progress = card(page, "Progress and graders");
  await expectText(progress, "2 of 3 answers graded");
  await expectText(progress, "It is too early to compare the graders.");
  await progress.getByText("By grader", { exact: true }).click();
  await expect
    .poll(() => cellsOf(page, "Graders of question 1"))
    .toContainEqual(["Gil", "1", "0.50", "Too few to compare"]);
  await expectAccessible(page, "grader-progress");

  await link(grader, "Home").click();
  await expectText(row(grader, "Midterm"), "1 answer to grade");
  await button(grader, "Leave").click();
  await button(grader, "Leave course").click();
  await expectToast(grader, "You have left");
  await expectShown(heading(grader, "Your quizzes"));
});
