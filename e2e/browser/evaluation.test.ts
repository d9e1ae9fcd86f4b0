import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import { expectAccessible } from "../support/accessibility.ts";
import {
  button,
  card,
  dialog,
  dismissToast,
  expectFocused,
  expectGone,
  expectShown,
  expectText,
  field,
  link,
  row,
  tableRow,
} from "../support/browser.ts";
import { call, classroomWith } from "../support/classroom.ts";
import { addPerson, browseAs } from "../support/people.ts";
import { expectToast, SCIENCE, undo } from "../support/pools.ts";

interface Item {
  points: number;
  bonus: boolean;
  question: { id: number; version: number } | null;
}

const tab = (page: Page, name: string) => link(page.getByRole("navigation", { name: "Evaluation" }), name);

async function draftOf(picked: number) {
  const made = await classroomWith(SCIENCE);
  const body = { title: "Midterm", mode: "exam", questionIds: made.questionIds.slice(0, picked) };
  const path = `/evaluations/${(await call(made.teacher, "POST", `${made.classroom}/evaluations`, body)).id}`;
  const stored = () => call<{ items: Item[] }>(made.teacher, "GET", path);
  return { ...made, page: made.teacher, path, stored };
}

test("the builder picks, weighs, orders and renews questions", async () => {
  const { page, path, stored, poolId, questionIds } = await draftOf(1);
  const [light, , ampere, iron] = questionIds;
  await page.goto(path);
  await button(page, "Add questions").click();
  expect(await field(page, "Does light bend in water?").isDisabled()).toBe(true);
  await field(page, "Tag").selectOption("history");
  await field(page, "Did Ampère study currents?").check();
  await field(page, "Tag").selectOption("");
  await field(page, "Search").fill("iron");
  await expectText(dialog(page).getByRole("status").first(), "1 match");
  await field(page, "What is the symbol of iron?").check();
  await field(page, "Search").fill("");
  await button(page, "Preview Is a lens called convex when it bulges?").click();
  await expectText(dialog(page), "Version 1 of 1.");
  await expectAccessible(page, "picker");
  await button(page, "Add 2 questions").click();

  await button(page, "Add a random draw").click();
  await field(page, "Category").selectOption("Physics / Optics (2)");
  await field(page, "Number of questions").fill("2");
  await page.keyboard.press("Enter");
  await expectText(dialog(page).getByRole("alert"), "too few questions");
  await field(page, "Number of questions").fill("1");
  await page.keyboard.press("Enter");
  await expectGone(dialog(page));

  await field(page, "Points of item 3").fill("2,5");
  await field(page, "Bonus: item 2").click();
  await button(page, "Move item 3 up").press("Enter");
  await page.keyboard.press("Enter");
  await expectFocused(button(page, "Move item 1 up"));
  await button(page, "Remove item 3").click();
  await undo(page, "It is back.");
  await expectText(card(page, "Questions"), "4 questions · 4.5 points and 1 as a bonus");
  expect((await stored()).items).toMatchObject([
    { question: { id: iron }, points: 2.5 },
    { question: { id: light } },
    { question: { id: ampere }, bonus: true },
    { question: null },
  ]);

  const question = `/pools/${poolId}/questions/${iron}`;
  const { published, revision } = await call<{ published: object; revision: number }>(page, "GET", question);
  await call(page, "PUT", question, { ...published, explanation: "From ferrum.", revision });
  await page.reload();
  await button(page, "What is the symbol of iron?").click();
  await expectText(row(page, "Newer version available"), "Version 1 of 2.");
  await expectAccessible(page, "builder");
  await button(page, "Use it for item 1").click();
  await expectText(row(page, "iron"), "Version 2 of 2.");

  await call(page, "PATCH", path, { items: [{ questionId: light }] });
  await field(page, "Bonus: item 1").click();
  await expectToast(page, "Someone has changed the items");
  await expectText(card(page, "Questions"), "1 question · 1 point");

  await button(page, "Rehearse").click();
  await expectShown(page.getByText("A rehearsal, which counts nowhere."));
});

test("settings wait to be saved, and an opening that lies ahead schedules it", async () => {
  const { page, path, stored } = await draftOf(2);
  await page.goto(`${path}/settings`);
  await field(page, "Duration, in minutes").fill("45");
  await field(page, "Exercise").check();
  await field(page, "Attempts allowed").fill("3");
  await field(page, "Opens").fill("2099-06-03T08:00");
  await field(page, "Linear").check();
  await field(page, "Step").fill("0.3");
  await tab(page, "Questions").click();
  await button(page, "Start exam").click();
  await expectToast(page, "Save or discard your changes");

  await link(page, "settings").click();
  await button(page, "Save settings").click();
  await expectFocused(field(page, "Step"));
  await expectShown(page.getByText("Whole steps must lead"));
  await field(page, "Bands").check();
  await field(page, "Passes: band 4").uncheck();
  await dismissToast(page);
  await button(page, "Save settings").click();
  await expectShown(page.getByText("All saved"));
  await expectAccessible(page, "evaluation-settings");
  expect(await stored()).toMatchObject({
    mode: "exercise",
    durationS: 2700,
    maxAttempts: 3,
    gradingScale: { kind: "bands", bands: [true, true, true, false, false].map((passes) => ({ passes })) },
  });

  await button(page, "Schedule exercise").click();
  await expectShown(button(page, "Start now"));
  expect(await stored()).toMatchObject({ state: "scheduled", opensAt: expect.stringMatching(/^2099-06-0/) });
});

test("a teacher starts a draft from its link, and runs it from the live view", async () => {
  const { server, page, path, classroom } = await draftOf(2);
  const ada = addPerson(server, "Ada");
  await call(page, "POST", `${classroom}/students`, { name: "Ada Lovelace", email: ada.email, extraTime: 25 });
  await call(page, "POST", `${classroom}/students`, { name: "Émile Borel", email: "emile@example.org" });
  await call(page, "PATCH", path, { durationS: 3600 });
  await page.goto(path);
  await expectShown(row(page, "Does light bend in water?"));
  await expectAccessible(page, "evaluation-draft");
  await button(page, "Start exam").click();
  await expectText(tableRow(page, "Ada"), "Not begun");
  await expectText(tableRow(page, "Émile"), "Not joined");

  // From here on, only the stream can tell the page anything.
  await page.route("**/live", () => undefined);
  const student = await browseAs(server, ada);
  const attempt = await call<{ id: number; deadline: string; items: { id: number }[] }>(
    student,
    "POST",
    `${path}/attempt`,
  );
  const own = `/attempts/${attempt.id}`;
  await call(student, "PUT", `${own}/answers/${attempt.items[0]?.id}`, { payload: { selected: [0] }, revision: 1 });
  await expectText(tableRow(page, "Ada"), "1 of 2");
  await page.unrouteAll({ behavior: "ignoreErrors" });

  await button(page, "Extend for Ada Lovelace").click();
  await page.keyboard.type("5\n");
  await expectText(tableRow(page, "Ada"), "25% extra time · 5 minutes more");
  await button(page, "Extend for everyone").click();
  await page.keyboard.press("Enter");
  await expectShown(page.getByText("Everyone has 10 minutes more"));
  const { deadline } = await call<{ deadline: string }>(student, "GET", own);
  expect(Date.parse(deadline) - Date.parse(attempt.deadline)).toBe(15 * 60_000);
  await expectAccessible(page, "live");
  await button(page, "1 Not joined").click();
  await expectGone(tableRow(page, "Ada"));
  await button(page, "1 Not joined").click();

  await button(page, "Pause").click();
  await button(page, "Resume").click();
  await expectShown(button(page, "Pause"));
  await call(student, "POST", `${own}/submit`);
  await button(page, "Reopen for Ada Lovelace").click();
  await button(page, "Reopen").click();
  await expectText(tableRow(page, "Ada"), "left");

  await button(page, "Close exam").click();
  await expectText(dialog(page), "1 student is still working.");
  await button(page, "Close now").click();
  await expectText(tableRow(page, "Ada"), "Not heard from");
  await call(student, "PUT", `${own}/remainder`, { hasUnsent: false });
  await expectText(tableRow(page, "Ada"), "Finished");
  await button(page, "Release results").click();
  await expectGone(button(page, "Reopen for Ada Lovelace"));
  await button(page, "Withdraw release").click();
  await expectShown(button(page, "Release results"));
  await tab(page, "Questions").click();
  await expectShown(page.getByText("A student has begun"));
  await expectGone(button(page, "Add questions"));
});

test("an evaluation is saved as a template, and copied to another classroom", async () => {
  const { teacher: page, courseId, startEvaluation } = await classroomWith(SCIENCE);
  const resit = await call(page, "POST", `/courses/${courseId}/classrooms`, { name: "Resit" });
  const { id } = await startEvaluation({ durationS: 600 });
  const shown = () => call(page, "GET", new URL(page.url()).pathname);
  const alike = { state: "draft", durationS: 600, items: { length: SCIENCE.length } };

  await page.goto(`/evaluations/${id}/settings`);
  await button(page, "Save as a template").click();
  await button(page, "Create template").click();
  await expectToast(page, "This is the new template.");
  expect(await shown()).toMatchObject({ ...alike, classroomId: null });

  await page.goto(`/evaluations/${id}/settings`);
  await button(page, "Copy to a classroom").click();
  await field(dialog(page), "Classroom").selectOption("Resit");
  await button(page, "Create draft").click();
  await expectToast(page, "This is the new draft.");
  expect(await shown()).toMatchObject({ ...alike, classroomId: resit.id });
});
