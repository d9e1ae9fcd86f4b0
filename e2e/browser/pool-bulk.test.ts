import { expect, test } from "vitest";
import { expectAccessible } from "../support/accessibility.ts";
import { button, dialog, expectFocused, expectGone, expectText, field, link, row } from "../support/browser.ts";
import {
  addPool,
  category,
  expectTally,
  expectToast,
  filing,
  openPool,
  SCIENCE,
  selectAll,
  undo,
} from "../support/pools.ts";

test("undoing a move returns each question to the category that it came from", async () => {
  const { page, id } = await openPool();
  const before = await filing(page, id);
  await row(page, "lens").getByRole("checkbox").click();
  await row(page, "sky")
    .getByRole("checkbox")
    .click({ modifiers: ["Shift"] });
  await expectTally(page, "4 of 5 selected");
  await expectAccessible(page, "pool-selection");

  await button(page, "Move").click();
  await field(page, "To the category").selectOption("Chemistry");
  await expectAccessible(page, "bulk-move");
  await button(dialog(page), "Move").click();
  await expectToast(page, "Moved 3 questions to “Chemistry”.");
  await expectText(category(page, "Chemistry"), "4");
  await expectFocused(selectAll(page));

  await undo(page, "undone");
  expect(await filing(page, id)).toEqual(before);
});

test("undoing a tag leaves it on the questions that had it before", async () => {
  const { page, id } = await openPool();
  const before = await filing(page, id);
  await selectAll(page).click();
  await button(page, "Tag").click();
  await field(dialog(page), "Tag").fill("easy");
  await expectAccessible(page, "bulk-tag");
  await button(page, "Add tag").click();
  await expectText(row(page, "sky"), "easy");
  await undo(page, "undone");
  expect(await filing(page, id)).toEqual(before);

  await selectAll(page).click();
  await button(page, "Tag").click();
  await field(page, "Remove a tag").check();
  await field(dialog(page), "Tag").selectOption("history");
  await button(page, "Remove tag").click();
  await expectGone(row(page, "history"));
  await undo(page, "undone");
  expect(await filing(page, id)).toEqual(before);
});

test("a selection ends with its filter, and deleting all that match spares the rest", async () => {
  const { page } = await openPool();
  await selectAll(page).click();
  await expectTally(page, "5 of 5 selected");
  await category(page, "Physics").click();
  await expectTally(page, "3 matches");

  await selectAll(page).click();
  await button(page, "Delete").click();
  await expectToast(page, "Moved 3 questions to the trash.");
  await expectText(category(page, "All questions"), "2");
  await undo(page, "Restored 3 questions");
  await expectTally(page, "3 matches");
});

test("a copy goes to another quiz or a new one, and says what it left out", async () => {
  const { page } = await openPool();
  await addPool(page, "Exam", SCIENCE.slice(0, 2));
  await selectAll(page).click();
  await button(page, "Copy").click();
  await field(page, "To").selectOption("Exam");
  await button(dialog(page), "Copy").click();
  await expectToast(page, "Copied 3 questions to “Exam”. Left out 2 questions");

  await row(page, "iron").getByRole("checkbox").click();
  await button(page, "Copy").click();
  await field(page, "Name of the new quiz").fill("Metals");
  await expectAccessible(page, "bulk-copy");
  await button(dialog(page), "Copy").click();
  await expectToast(page, "Copied 1 question to “Metals”.");

  await link(page, "Quizzes").click();
  await expectText(row(page, "Exam"), "5 questions");
  await expectText(row(page, "Metals"), "1 question");
});
