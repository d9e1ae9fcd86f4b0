import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import { expectAccessible } from "../support/accessibility.ts";
import {
  button,
  card,
  dialog,
  expectFocused,
  expectGone,
  expectShown,
  expectText,
  field,
  heading,
  link,
  row,
  timeZone,
} from "../support/browser.ts";
import { browseSums, openRun, PRACTICE, press, pressFor } from "../support/practice.ts";

const choose = (page: Page, name: string) => page.getByRole("radio", { name }).check();

test("the picker narrows a run, hides its category, and remembers what was asked", async () => {
  const page = await browseSums(30, "/pools/1");
  const main = page.getByRole("main");
  await link(page, "Practise").click();
  await choose(page, "Mistakes");
  await button(page, "Start").click();
  await expectText(page.getByRole("alert"), "There are no mistakes to practise.");

  await choose(page, "Random");
  await field(page, "To number").fill("25");
  expect(await field(page, "How many").inputValue()).toBe("");
  await choose(page, "In order");
  expect(await field(page, "To number").inputValue()).toBe("");
  await field(page, "Category").selectOption("Even");
  await field(page, "From number").fill("16");
  await button(page, "Start").click();
  await expectText(main, "The range must start from 1 to 15");
  await field(page, "From number").fill("3");
  await field(page, "To number").fill("6");
  await field(page, "Minutes allowed").fill("90");
  await field(page, "Hide the category").check();
  await expectAccessible(page, "practice-picker");
  await button(page, "Start").click();

  await expectShown(heading(page, "Question 1 of 4"));
  await expectText(main, "What is 6 + 1?");
  expect(await page.getByRole("timer").innerText()).toMatch(/^1:(30|2\d):\d\d$/);
  expect(await main.innerText()).not.toContain("Even");
  await pressFor(page, "Wrong", "0");
  await expectText(main, "Even");

  await page.goto(PRACTICE);
  expect(await field(page, "To number").inputValue()).toBe("6");
  await link(page, "Continue it").click();
  await press(page, "Escape");
  await button(page, "Finish").click();
  await expectText(dialog(page), "The 3 unanswered questions will count as wrong.");
  await expectFocused(button(page, "Keep going"));
  await button(page, "Discard the run").click();
  await link(page, "History").click();
  await expectText(main, "No runs yet");
});

test("marks shape later runs, and are undone for the whole quiz", async () => {
  const page = await browseSums(4);
  await openRun(page);
  await expectShown(heading(page, "Question 1 of 4"));
  await press(page, "-");
  await expectShown(page.getByRole("button", { name: "Never show again", pressed: true }));
  await pressFor(page, "Right", "a", "Enter");
  await pressFor(page, "Question 2 of 4", "Enter");
  await press(page, "=");
  await expectText(dialog(page), "The score leaves out the 3 unanswered questions.");
  await button(dialog(page), "Finish").click();
  await expectShown(heading(page, "1 of 1 right"));

  await openRun(page);
  await expectShown(heading(page, "Question 1 of 3"));
  await button(page, "Star").click();
  await expectShown(button(page, "1, Not answered, starred"));
  await page.goto(PRACTICE);
  await field(page, "Marks").selectOption("Starred (1)");
  await button(page, "Start").click();
  await expectShown(heading(page, "Question 1 of 1"));
  await expectText(page.getByRole("main"), "What is 2 + 1?");

  await page.goBack();
  for (const action of ["Unstar all", "Show all again"]) {
    await button(page, action).click();
    await button(dialog(page), action).click();
    await expectGone(button(page, action));
  }
  await button(page, "Start").click();
  await expectShown(heading(page, "Question 1 of 4"));
});

test("a mock exam saves each change, tells nothing until its end, and is retaken whole", async () => {
  const page = await browseSums(3);
  const main = page.getByRole("main");
  await openRun(page, { feedback: "end" });
  await expectShown(heading(page, "Question 1 of 3"));
  await pressFor(page, "Question 2 of 3", "b", "c", "a", "Enter");
  await pressFor(page, "Question 3 of 3", "b", "Enter");
  await press(page, "a");
  await expectText(main, "3 of 3 answered");
  await button(page, "Clear my choice").click();
  await expectShown(button(page, "3, Not answered"));

  await page.evaluate(() => sessionStorage.clear());
  await page.reload();
  await button(page, "1, Answered").click();
  expect(await page.getByRole("radio", { name: "Sum 2" }).isChecked()).toBe(true);
  expect(await main.innerText()).not.toMatch(/right|wrong/i);
  await press(page, "=");
  await expectAccessible(page, "run-finish");
  await button(dialog(page), "Finish").click();
  await expectShown(heading(page, "1 of 3 right"));
  await expectShown(button(page, "Retake the 1 mistake"));
  await pressFor(page, "Question 1 of 3", "a");
  await expectShown(heading(page, "Mock exam"));
});

test("the timer ends a run by the server's clock, though the device's is an hour ahead", async () => {
  const page = await browseSums(3);
  await page.clock.setSystemTime(Date.now() + 3_600_000);
  await openRun(page, { feedback: "end", timeLimitS: 600 });
  await expectShown(heading(page, "Question 1 of 3"));
  expect(await page.getByRole("timer").innerText()).toMatch(/^(10:0|[789]:\d)\d$/);
  await press(page, "a");
  await expectShown(button(page, "1, Answered"));

  // Nothing has to fit into this run's seconds: a page that loads after them ends up the same.
  await openRun(page, { feedback: "end", timeLimitS: 3 });
  await expectText(page.getByRole("main"), "The time is up");
  await expectShown(heading(page, "0 of 3 right"));
  await expectText(page.getByRole("main"), "Time: 0:03 · 3 not answered");
});

test("with an exam in three weeks, the learner sees today's work and whether they are on track", async () => {
  const page = await browseSums(1000, `${PRACTICE}/progress`);
  await expectText(card(page, "Today"), "20 questions to go");
  await expectAccessible(page, "progress-empty");

  const inThreeWeeks = new Date(Date.now() + 21 * 86_400_000).toLocaleDateString("sv", { timeZone });
  await button(page, "Set an exam date").click();
  await field(page, "Exam date").fill("2020-01-01");
  await button(page, "Save").click();
  await expectText(dialog(page), "The exam date must be from today");
  await field(page, "Exam date").fill(inThreeWeeks);
  await dialog(page).getByText("Rest days and daily limits").click();
  await field(page, "New questions a day").fill("3");
  await expectAccessible(page, "progress-plan");
  await button(page, "Save").click();
  await expectText(card(page, "Exam in 21 days"), "Behind");
  await expectText(card(page, "What a target takes"), "minutes a day, up to");
  await expectAccessible(page, "progress-behind");

  await button(page, "Start today’s work").click();
  for (const position of [1, 2, 3]) {
    await expectShown(heading(page, `Question ${position} of 3`));
    await choose(page, `Sum ${position === 3 ? 5 : position + 1}`);
    await pressFor(page, position === 3 ? "Wrong" : "Right", "Enter");
    await press(page, "Enter");
  }
  await choose(page, "Sum 4");
  await pressFor(page, "Right", "Enter");
  await press(page, "Enter");
  await link(page, "Progress").click();
  await expectText(card(page, "Today"), "Done for today");
  await expectText(card(page, "What would help"), "You would reach 80%");
  await page.getByRole("button", { name: /^Do this.*Let the plan choose/ }).click();
  await expectText(card(page, "Exam in 21 days"), "On track");
  await expectText(card(page, "What a target takes"), "minutes a day");
  const left = Number.parseInt(await card(page, "Today").getByText("questions to go").innerText(), 10);
  await expectText(row(page, "Odd"), "Seen 2 of 500");
  await expectAccessible(page, "progress");
  await card(page, "Scores").getByText("As a table").click();
  await expectText(card(page, "Scores").getByRole("table"), "67%");

  await link(page, "History").click();
  await expectText(page.getByRole("table"), "67% (2 of 3)");
  await expectAccessible(page, "practice-history");

  await link(page, "Quizzes").click();
  for (const words of [`${left} new questions`, "Exam in 21 days", "On track"])
    await expectText(card(page, "Today"), words);
  await expectText(page.getByRole("main"), "of the 3 seen");
  await expectAccessible(page, "home-agenda");
  await button(page, "Start today’s work in Sums").click();
  await expectShown(heading(page, `Question 1 of ${left}`));
});

test("the day begins in the browser's time zone until another is set, and a rest day has no work", async () => {
  const page = await browseSums(30, `${PRACTICE}/progress`);
  await button(page, "Set an exam date").click();
  await dialog(page).getByText("Rest days and daily limits").click();
  await dialog(page)
    .getByLabel(new Date().toLocaleDateString("en", { timeZone, weekday: "long" }))
    .check();
  await button(page, "Save").click();
  await expectText(card(page, "Today"), "A rest day");

  const zone = () => page.evaluate(async () => (await (await fetch("/app/api/me")).json()).timeZone);
  expect(await zone()).toBe(timeZone);
  await page.goto(new URL("/settings", page.url()).href);
  await page.getByLabel("Time zone").selectOption("America/New_York");
  await button(page, "Save time zone").click();
  await expectText(page.locator("body"), "Your day now begins at midnight in America/New York.");
  await link(page, "Quizzes").click();
  await expectShown(link(page, "Sums"));
  expect(await zone()).toBe("America/New_York");
});

test("on a phone the clock stays in sight, and a click on Star leaves Enter its meaning", async () => {
  const page = await browseSums(3);
  await page.setViewportSize({ width: 360, height: 400 });
  await openRun(page, { timeLimitS: 600 });
  await expectShown(heading(page, "Question 1 of 3"));
  await press(page, "a");
  await button(page, "Star").click();
  await pressFor(page, "Right", "Enter");
  await expectShown(page.getByRole("button", { name: "Star", exact: true, pressed: true }));
  await page.evaluate(() => scrollTo(0, document.documentElement.scrollHeight));
  expect((await page.getByRole("timer").boundingBox())?.y).toSatisfy((top) => top > 0 && top < 400);
  await expectAccessible(page, "run-timed");
});
