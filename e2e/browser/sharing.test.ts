import { expect, test } from "vitest";
import { expectAccessible } from "../support/accessibility.ts";
import {
  button,
  card,
  dialog,
  expectGone,
  expectShown,
  expectText,
  fetchIn,
  field,
  heading,
  link,
  row,
} from "../support/browser.ts";
import { classroomWith } from "../support/classroom.ts";
import { addPerson, browseAs } from "../support/people.ts";
import { addPool, category, expectToast, openPool, SCIENCE, selectAll, tab, undo } from "../support/pools.ts";

test("an owner shares with a teacher, changes their role and removes them", async () => {
  const { server, page, id } = await openPool();
  const teacher = addPerson(server, "Rita", "teacher");
  await tab(page, "Sharing").click();
  await button(page, "Share").click();
  await field(page, "Email address").fill("nobody@example.org");
  await page.keyboard.press("Enter");
  await expectText(dialog(page).getByRole("alert"), "No account has the address");
  await expectAccessible(page, "share-dialog");
  await field(page, "Email address").fill(teacher.email);
  await page.keyboard.press("Enter");
  await expectText(row(page, "Rita"), "Reader");

  await button(page, "Change role of Rita").click();
  await field(page, "Contributor").check();
  await button(page, "Save").click();
  await expectText(row(page, "Rita"), "Contributor");
  await expectAccessible(page, "sharing");

  const rita = await browseAs(server, teacher, `/pools/${id}`);
  await expectShown(link(rita, "New question"));
  await expectGone(tab(rita, "Manage"));

  await button(page, "Remove Rita").click();
  await expectGone(row(page, "Rita"));
  await rita.reload();
  await expectShown(heading(rita, "Page not found"));
  await undo(page, "Rita is back.");
  await expectText(row(page, "Rita"), "Contributor");
});

test("a reader is offered reading, copying and leaving, and nothing else", async () => {
  const { server, page: owner, id } = await openPool();
  const teacher = addPerson(server, "Rita", "teacher");
  await fetchIn(owner, "PUT", `/app/api/pools/${id}/members`, { email: teacher.email, role: "reader" });
  const page = await browseAs(server, teacher);
  await addPool(page, "My own");
  await page.reload();
  await expectText(card(page, "Shared with you"), "By Tara");
  await expectAccessible(page, "home-shared");

  await link(page, "Science").click();
  await category(page, "Chemistry").click();
  await expectGone(row(page, "sky"));
  await selectAll(page).click();
  await expectShown(button(page, "Copy"));
  const main = page.getByRole("main");
  expect((await main.getByRole("button").allInnerTexts()).filter(Boolean)).toEqual(["Copy"]);
  expect(await tab(page, "").allInnerTexts()).toEqual(["Questions", "Review", "Export", "Sharing"]);
  await expectGone(link(page, "New question"));
  await expectAccessible(page, "pool-reader");

  await button(page, "Copy").click();
  await field(page, "To").selectOption("My own");
  await button(dialog(page), "Copy").click();
  await expectToast(page, "Copied 1 question");

  await tab(page, "Sharing").click();
  await expectShown(button(page, "Leave"));
  expect(await main.getByRole("button").count()).toBe(1);
  await button(page, "Leave").click();
  await button(page, "Leave quiz").click();
  await expectShown(link(page, "My own"));
  await expectGone(link(page, "Science"));
});

test("a student shares their own quiz with another, who practises it and cannot edit it", async () => {
  const { server } = await openPool();
  const [page, friend] = [await browseAs(server, addPerson(server, "Sam")), addPerson(server, "Kim")];
  const id = await addPool(page, "Notes", SCIENCE);
  await page.goto(`/pools/${id}`);
  await tab(page, "Sharing").click();
  await button(page, "Share").click();
  await field(page, "Email address").fill(friend.email);
  await page.keyboard.press("Enter");
  await expectText(row(page, "Kim"), "Reader");

  const kim = await browseAs(server, friend, `/pools/${id}/practice`);
  await field(kim, "In order").check();
  await button(kim, "Start").click();
  await button(kim, "I don’t know").click();
  await expectShown(button(kim, "Note"));
  await expectGone(button(kim, "Edit"));
});

test("a quiz's sharing lists the courses that have it, and takes it back from one", async () => {
  const { teacher: page, poolId } = await classroomWith(SCIENCE);
  await page.goto(`/pools/${poolId}`);
  await tab(page, "Sharing").click();
  await expectText(row(page, "Physics"), "Staff can edit");
  await expectAccessible(page, "sharing-courses");
  await button(page, "Unlink Physics").click();
  await expectGone(row(page, "Physics"));
});
