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
  expectToast,
  fetchIn,
  field,
  heading,
  link,
} from "../support/browser.ts";
import { browseSums, openRun, PRACTICE, press, pressFor } from "../support/practice.ts";

const main = (page: Page) => page.getByRole("main");

test("a slip is undone, also after a reload, and a miss of today's work comes back until it is right", async () => {
  const page = await browseSums(2);
  await openRun(page, { mode: "due" });
  await expectShown(heading(page, "Question 1 of 2"));
  await pressFor(page, "Wrong", "b", "Enter");
  await pressFor(page, "Question 2 of 2", "Enter");
  await page.reload();
  await expectText(main(page), "1 to come back");
  await pressFor(page, "Question 1 of 2", "<");
  await expectText(main(page), "0 of 2 answered");
  await pressFor(page, "Right", "a", "Enter");
  await pressFor(page, "Question 2 of 2", "Enter");
  await pressFor(page, "Wrong", "c", "Enter");

  await pressFor(page, "Question 2 again", "Enter");
  await pressFor(page, "Wrong", "b", "Enter");
  await pressFor(page, "Question 2 again", "Enter");
  await pressFor(page, "Right", "a", "Enter");
  await button(page, "Undo").click();
  await expectShown(button(page, "Check"));
  await pressFor(page, "Right", "a", "Enter");
  await button(page, "See results").click();
  await expectShown(heading(page, "1 of 2 right"));
  await expectText(card(page, "By category"), "0 of 1 right (0%)");
  await expectGone(page.getByRole("button", { name: /Retake the/ }));
});

test("a learner says that they were right, takes that back, and writes a note that they meet again", async () => {
  const page = await browseSums(2);
  for (const isFirst of [true, false]) {
    await openRun(page, { count: 1 });
    await expectShown(heading(page, "Question 1 of 1"));
    expect(await main(page).innerText()).not.toContain("Count on");
    await pressFor(page, "Wrong", "c", "Enter");
    if (isFirst) {
      await press(page, "+");
      await expectShown(heading(page, "Right"));
      await button(page, "I was right").click();
      await expectShown(heading(page, "Wrong"));
      await press(page, "#");
      await field(page, "Note").fill("Count on <b>one</b>.");
      await expectAccessible(page, "practice-note");
      await button(page, "Save").click();
    }
    await expectText(main(page), "Your note\n\nCount on <b>one</b>.");
  }
  await expectAccessible(page, "practice-afterthoughts");

  await page.goto(PRACTICE);
  await expectText(card(page, "Often missed"), "You usually say: Sum 4");
  await expectAccessible(page, "practice-often-missed");
  await button(page, "Practise these").click();
  await expectShown(heading(page, "Question 1 of 1"));
});

test("a key is corrected in mid-run or in the editor, and past answers are regraded on request", async () => {
  const page = await browseSums(2);
  await openRun(page);
  await expectShown(heading(page, "Question 1 of 2"));
  await pressFor(page, "Wrong", "b", "Enter");
  await button(page, "Edit").click();
  await dialog(page).getByRole("checkbox").nth(1).check();
  await dialog(page).getByRole("checkbox").nth(0).uncheck();
  await field(page, "Explanation").fill("By decree.");
  await expectAccessible(page, "practice-edit");
  await button(page, "Save").click();
  await expectText(dialog(page), "1 answer would now be right.");
  await expectAccessible(page, "practice-regrade");
  await button(page, "Regrade").click();
  await expectShown(heading(page, "Right"));
  await expectText(main(page), "By decree.");

  await fetchIn(page, "PUT", "/api/v1/quizzes/sums/questions/1", { answer: "Sum 2" });
  await page.goto("/pools/1/questions/1");
  await button(page, "Regrade your practice").click();
  await expectText(dialog(page), "1 answer would no longer be right.");
  await button(page, "Regrade").click();
  await expectToast(page, "Regraded 1 answer.");
  await expectGone(button(page, "Regrade your practice"));
});

test("a mock exam is weighted by category, and scored by it", async () => {
  const page = await browseSums(20);
  await field(page, "How many").fill("8");
  await page.getByText("Weight by category").click();
  await field(page, "Odd").fill("87.5");
  await field(page, "Even").fill("12.5");
  await page.getByRole("radio", { name: "At the end" }).check();
  await expectAccessible(page, "practice-weights");
  await button(page, "Start").click();
  await expectShown(heading(page, "Question 1 of 8"));
  await press(page, "a");
  await expectText(main(page), "1 of 8 answered");
  await press(page, "=");
  await button(dialog(page), "Finish").click();
  await expectText(card(page, "By category"), "of 7 right");
  await expectAccessible(page, "practice-by-category");
  await link(page, "New run").click();
  expect(await field(page, "Odd").inputValue()).toBe("87.5");
  await page.getByRole("radio", { name: "Today’s work" }).check();
  expect(await page.getByRole("radio", { name: "After each answer" }).isChecked()).toBe(true);
});

test("on a phone, a question and Check fit the screen, and Check stays there under a long one", async () => {
  const page = await browseSums(2);
  await page.setViewportSize({ width: 360, height: 640 });
  await fetchIn(page, "PUT", "/api/v1/quizzes/sums/questions/2", { question: "A long story. ".repeat(120) });
  const isOnScreen = async (name: string) => {
    const box = await page.getByText(name, { exact: true }).boundingBox();
    return box !== null && box.y >= 0 && box.y + box.height <= 640;
  };
  await openRun(page);
  for (const name of ["What is 1 + 1?", "Sum 4", "Check"]) await expect.poll(() => isOnScreen(name)).toBe(true);
  await pressFor(page, "Right", "a", "Enter");
  await pressFor(page, "Question 2 of 2", "Enter");
  for (const name of ["Question 2 of 2", "Check"]) await expect.poll(() => isOnScreen(name)).toBe(true);
  expect(await isOnScreen("Sum 5")).toBe(false);
});

test("on a phone, Check leaves the question and its choices where they are", async () => {
  const page = await browseSums(40);
  await page.setViewportSize({ width: 360, height: 640 });
  await fetchIn(page, "PUT", "/api/v1/quizzes/sums/questions/1", { explanation: "A long reason. ".repeat(60) });
  await openRun(page);
  await page.getByRole("radio", { name: "Sum 3" }).check();
  const before = await page.evaluate(() => scrollY);
  await pressFor(page, "Wrong", "Enter");
  expect(await page.evaluate(() => scrollY)).toBe(before);
});

test("a flashcard is turned over and rated, the next comes by itself, and the rating can be undone", async () => {
  const page = await browseSums(1);
  for (const prompt of ["die Tür", "der Hund"]) {
    await fetchIn(page, "POST", "/app/api/pools/1/questions", {
      type: "open",
      config: { prompt, reference: "A word" },
    });
  }
  await openRun(page, { from: 2 });
  await button(page, "Show the answer").click();
  await page.getByRole("button", { name: "Easily" }).click();
  await expectShown(heading(page, "Question 2 of 2"));
  await expectAccessible(page, "practice-flashcard");
  await button(page, "Undo").click();
  await expectShown(heading(page, "Question 1 of 2"));
  await expectText(main(page), "0 of 2 answered");
});
