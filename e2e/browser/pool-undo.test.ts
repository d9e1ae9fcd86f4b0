import { expect, test } from "vitest";
import { expectAccessible } from "../support/accessibility.ts";
import { button, dialog, expectGone, expectShown, expectText, fetchIn, field, row } from "../support/browser.ts";
import { classroomWith } from "../support/classroom.ts";
import { addPerson, browseAs } from "../support/people.ts";
import {
  addPool,
  category,
  choice,
  expectTally,
  expectToast,
  filing,
  openPool,
  SCIENCE,
  selectAll,
  tab,
} from "../support/pools.ts";

test("a colleague restores a deleted category from the trash, with its tree", async () => {
  const { server, page, id } = await openPool();
  const before = await filing(page, id);
  const rita = addPerson(server, "Rita", "teacher");
  await fetchIn(page, "PUT", `/app/api/pools/${id}/members`, { email: rita.email, role: "contributor" });
  await category(page, "Physics").click();
  await button(page, "Edit category").click();
  await button(dialog(page), "Delete").click();
  await expectToast(page, "are in the trash");
  await category(page, "No category").click();
  await expectTally(page, "4 matches");
  await expectAccessible(page, "pool-no-category");

  const colleague = await browseAs(server, rita, "/trash");
  await expectText(row(colleague, "Physics"), "by Tara");
  await expectGone(button(colleague, "Empty the trash"));
  await expectAccessible(colleague, "trash-category");
  await button(colleague, "Restore Physics").click();
  await expectToast(colleague, "“Physics” is back, with 3 questions.");
  expect(await filing(page, id)).toEqual(before);
});

test("a tagging says how many it changed, and a move is undone after a reload but for a later move", async () => {
  const { page, id } = await openPool();
  await selectAll(page).click();
  await button(page, "Tag").click();
  await field(page, "Remove a tag").check();
  await field(dialog(page), "Tag").selectOption("easy");
  await button(page, "Remove tag").click();
  await expectToast(page, "Removed “easy” from 2 questions.");

  await selectAll(page).click();
  await button(page, "Move").click();
  await field(page, "To the category").selectOption("Chemistry");
  await button(dialog(page), "Move").click();
  await expectToast(page, "Moved 4 questions");
  await fetchIn(page, "PATCH", "/app/api/questions/1", { categoryId: null });

  await page.reload();
  await expectShown(button(page, "Recent changes"));
  await expectAccessible(page, "pool-with-changes");
  await button(page, "Recent changes").click();
  await expectAccessible(page, "pool-recent-changes");
  await button(page, "Undo: Moved 4 questions to “Chemistry”.").click();
  await expectToast(page, "That is undone for 3 questions. Left 1 question alone");
  expect((await filing(page, id)).map(([place]) => place)).toEqual([
    null,
    "Physics / Optics",
    "Physics",
    "Chemistry",
    null,
  ]);
});

test("a copy names the question that the other quiz has with another answer", async () => {
  const { page } = await openPool();
  await addPool(page, "Exam", [choice("Does light bend in water?", { answer: "No" })]);
  await selectAll(page).click();
  await button(page, "Copy").click();
  await field(page, "To").selectOption("Exam");
  await button(dialog(page), "Copy").click();
  await expectText(dialog(page), "Left out 1 question that it has with another answer.");
  await expectText(dialog(page), "Does light bend in water?");
  await expectAccessible(page, "bulk-copy-report");
  await button(page, "Done").click();
  await expectTally(page, "5 questions");
});

test("a removal says what a course still gives, and is undone after a reload", async () => {
  const { server, teacher: page, poolId } = await classroomWith(SCIENCE);
  const { email } = addPerson(server, "Rita", "teacher");
  await fetchIn(page, "PUT", "/app/api/courses/1/staff", { email, role: "assistant" });
  await fetchIn(page, "PUT", `/app/api/pools/${poolId}/members`, { email, role: "reader" });
  await page.goto(`/pools/${poolId}`);
  await tab(page, "Sharing").click();
  await expectText(row(page, "Rita"), "Can also edit it, through a course");
  await button(page, "Remove Rita").click();
  await expectToast(page, "Rita is removed, but keeps the role of contributor through a course");

  await page.reload();
  await page.getByText("Removed in the last 30 days").click();
  await expectAccessible(page, "sharing-removed");
  await button(page, "Restore Rita").click();
  await expectShown(button(page, "Remove Rita"));
});
