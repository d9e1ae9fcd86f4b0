import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import { expectAccessible } from "../support/accessibility.ts";
import { button, dialog, expectFocused, expectGone, expectShown, field } from "../support/browser.ts";
import { intercept } from "../support/intercept.ts";
import {
  category,
  choice,
  expectTally,
  expectToast,
  openPool,
  questionRows,
  selectAll,
  undo,
} from "../support/pools.ts";

const MOST_ROWS = 50;
const QUESTIONS = Array.from({ length: 10_000 }, (_, index) =>
  choice(`Is ${index + 1} a lucky number?`, {
    category: `Part ${(index % 10) + 1}`,
    tags: [index % 2 ? "even" : "odd"],
  }),
);

const numbered = (page: Page, number: number) => questionRows(page).filter({ hasText: `Is ${number} a lucky` });

async function expectInView(page: Page, number: number) {
  await expect
    .poll(() =>
      numbered(page, number).evaluate((row) => {
        const { x, y, width, height } = row.getBoundingClientRect();
        return row.contains(document.elementFromPoint(x + width / 2, y + height / 2));
      }),
    )
    .toBe(true);
  expect(await questionRows(page).count()).toBeLessThan(MOST_ROWS);
}

test("10,000 questions scroll, search and change in bulk with a screenful of rows in the page", async () => {
  const { page } = await openPool(QUESTIONS, "Numbers");
  await expectTally(page, "10,000 questions");
  await expectInView(page, 1);

  await page.evaluate(() => scrollTo(0, document.documentElement.scrollHeight / 2));
  await expectInView(page, 5000);
  await page.evaluate(() => scrollTo(0, document.documentElement.scrollHeight));
  await expectInView(page, 10_000);

  expect(await category(page, "Part").last().innerText()).toContain("Part 10");
  await category(page, "Part 7").click();
  await expectTally(page, "1,000 matches");
  await expectInView(page, 7);
  await category(page, "All questions").click();
  await expectInView(page, 1);
  await page.evaluate(() => scrollTo(0, document.documentElement.scrollHeight));

  // A range takes in the rows that were never drawn.
  await numbered(page, 9999).getByRole("checkbox").click();
  await page.evaluate(() => scrollTo(0, 0));
  await numbered(page, 3)
    .getByRole("checkbox")
    .click({ modifiers: ["Shift"] });
  await expectTally(page, "9,997 of 10,000 selected");

  await field(page, "Search").fill("9876");
  await expectTally(page, "1 match");
  await expectInView(page, 9876);
  await button(page, "Clear filters").click();

  await field(page, "Tag").selectOption("even");
  await expectTally(page, "5,000 matches");
  await selectAll(page).click();
  await expectTally(page, "5,000 of 5,000 selected");
  await button(page, "Move").click();
  await button(dialog(page), "Move").click();
  await expectToast(page, "Moved 5,000 questions");
  await undo(page, "undone");

  await selectAll(page).click();
  await button(page, "Delete").click();
  await expectTally(page, "0 matches");
  await undo(page, "Restored 5,000 questions");
  await expectInView(page, 2);
});

test("the keyboard reaches any row, and its actions without passing the others", async () => {
  const { page } = await openPool(QUESTIONS.slice(0, 450), "Numbers");
  await expectInView(page, 1);
  await button(page, "Recent changes").focus();
  await page.keyboard.press("Tab");
  await page.keyboard.press("End");
  await expectFocused(numbered(page, 450).getByRole("checkbox"));
  for (const key of ["PageUp", "ArrowUp"]) await page.keyboard.press(key);
  await expectFocused(numbered(page, 439).getByRole("checkbox"));
  await expectInView(page, 439);
  await page.keyboard.press("Space");
  await expectTally(page, "1 of 450 selected");

  await page.keyboard.press("Shift+Tab");
  await expectFocused(button(page, "Delete"));
  await expectInView(page, 439);
  await page.keyboard.press("Enter");
  await expectTally(page, "449 questions");
  await expectGone(numbered(page, 439));

  await expectFocused(selectAll(page));
  await expectShown(button(page, "Recent changes"));
  for (const key of ["Tab", "Tab", "Tab", "Enter"]) await page.keyboard.press(key);
  await page.waitForURL(/\/questions\/440$/);
  await expectGone(selectAll(page));
  await page.goBack();
  await expectFocused(numbered(page, 440).getByRole("link"));
  await expectInView(page, 440);
});

test("the focus follows a key that comes between a redraw and its effects", async () => {
  const { page } = await openPool(QUESTIONS.slice(0, 150), "Numbers");
  await numbered(page, 1).getByRole("checkbox").focus();
  // On the way the next page is asked for, which redraws the list. A key after each task leaves no moment untried.
  const missed = await page.evaluate(async () => {
    const { port1, port2 } = new MessageChannel();
    const missed = [];
    for (let wanted = 2; wanted <= 100; wanted++) {
      await new Promise((resolve) => {
        port1.onmessage = resolve;
        port2.postMessage(null);
      });
      document.activeElement?.dispatchEvent(new KeyboardEvent("keydown", { key: "ArrowDown", bubbles: true }));
      for (let turn = 0; turn < 5; turn++) await Promise.resolve();
      if (document.activeElement?.closest("li")?.ariaPosInSet !== String(wanted)) missed.push(wanted);
    }
    return missed;
  });
  expect(missed).toEqual([]);
});

test("a part of the list that fails to load says so, and loads when asked again", async () => {
  const { page } = await openPool(QUESTIONS.slice(0, 450), "Numbers");
  await expectInView(page, 1);
  await intercept(page, /offset=400/, (route) =>
    route.fulfill({ status: 429, json: { message: "Too many requests." } }),
  );
  await page.evaluate(() => scrollTo(0, document.documentElement.scrollHeight));
  await expectShown(page.getByText("Too many requests."));
  await page.unrouteAll();
  await button(page, "Try again").click();
  await expectShown(numbered(page, 450));

  await field(page, "Search").fill("4 3");
  await expectTally(page, "39 matches");
  await page.evaluate(() => scrollTo(0, 0));
  await expectAccessible(page, "pool-long");
});
