import { expect, test } from "vitest";
import { expectAccessible } from "../support/accessibility.ts";
import { button, expectFocused, expectShown, expectText, fetchIn, heading, link, row } from "../support/browser.ts";
import { category, expectTally, expectToast, openPool, selectAll, tab } from "../support/pools.ts";

async function withTwoDeletions() {
  const { page } = await openPool();
  await category(page, "Physics").click();
  await expectTally(page, "3 matches");
  await selectAll(page).click();
  await button(page, "Delete").click();
  await expectTally(page, "0 matches");
  await tab(page, "Manage").click();
  await button(page, "Delete quiz").click();
  await link(page, "Trash").click();
  return page;
}

test("a quiz comes back from the trash, and then its questions", async () => {
  const page = await withTwoDeletions();
  await expectText(row(page, "Does light bend"), "3 questions from science");
  await expectText(row(page, "Does light bend"), "in 30 days");
  await expectAccessible(page, "trash");

  await button(page, "Restore Does light bend in water?").click();
  await expectToast(page, "Restore it first.");
  await button(page, "Restore Science").click();
  await expectToast(page, "Restored 2 questions");
  await expectFocused(heading(page, "Recently deleted"));
  await button(page, "Restore Does light bend in water?").click();
  await expectShown(page.getByText("The trash is empty"));
  await expectAccessible(page, "trash-empty");

  await link(page, "Quizzes").click();
  await expectText(row(page, "Science"), "5 questions");
});

test("emptying the trash asks first, and is for good", async () => {
  const page = await withTwoDeletions();
  await button(page, "Empty the trash").click();
  await expectAccessible(page, "trash-purge");
  await button(page, "Keep it").click();
  expect((await fetchIn(page, "GET", "/app/api/trash")).body).toHaveLength(2);

  await button(page, "Empty the trash").click();
  await button(page, "Delete for good").click();
  await expectShown(page.getByText("The trash is empty"));
  expect((await fetchIn(page, "GET", "/app/api/trash")).body).toEqual([]);
});
