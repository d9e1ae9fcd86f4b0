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
  openBrowser,
  row,
} from "../support/browser.ts";
import { call, classroomWith } from "../support/classroom.ts";
import { addPerson, browseAs, signIn } from "../support/people.ts";
import { SCRIPT } from "../support/pools.ts";
import { cell, handIn, inLobby, inMinutes, sitting, start, THREE } from "../support/sitting.ts";

async function invite(teacher: Page, classroom: string, name: string, email: string): Promise<string> {
  const { id } = await call(teacher, "POST", `${classroom}/students`, { name, email });
  const [invitation] = await call<{ url: string }[]>(teacher, "POST", `${classroom}/invitations`, { studentIds: [id] });
  return invitation?.url ?? "";
}

test("an invitation makes an account, once", async () => {
  const { server, teacher, classroom } = await classroomWith(THREE);
  const url = await invite(teacher, classroom, SCRIPT, "new@example.org");
  const page = await openBrowser(server);
  await page.goto(url);
  await expectShown(page.getByText(`This invitation to Autumn is for ${SCRIPT}.`));
  expect(new URL(page.url()).hash).toBe("");
  await expectAccessible(page, "join");
  await field(page, "Choose a password").fill("a long new password");
  await button(page, "Make an account and join").click();
  await expectText(card(page, "Physics, Autumn"), "will show here");

  await page.goto(url);
  await expectShown(heading(page, "This invitation no longer works"));
  await expectAccessible(page, "join-gone");
});

test("an invitation joins an account with another address, by way of the sign-in page", async () => {
  const { server, teacher, classroom } = await classroomWith(THREE);
  const url = await invite(teacher, classroom, "Sam", "sam@school.example");
  const page = await openBrowser(server);
  await page.goto(url);
  await button(page, "I have an account already").click();
  expect(page.url()).not.toContain(new URL(url).hash.slice(1));
  await signIn(page, addPerson(server, "Sam"));
  await expectShown(page.getByText("It was made for sam@school.example, and you are signed in as sam@example.org."));
  await expectAccessible(page, "join-signed-in");
  await button(page, "Join").click();
  await expectShown(card(page, "Physics, Autumn"));
});

test("the home page shows what is open, coming and released, and hands over a deck", async () => {
  const { page, teacher, classroom, questionIds, startEvaluation, exam } = await inLobby({ title: SCRIPT });
  await start(page);
  await handIn(page);
  await expectAccessible(page, "exam-handed-in");
  await exam.move("close");
  await exam.move("release");
  await startEvaluation({ closesAt: inMinutes(3000) }, "Weekly drill", "exercise");
  await startEvaluation({ opensAt: inMinutes(9000) }, "Final");
  await call(teacher, "POST", `${classroom}/decks`, { name: "Revision", questionIds });

  await page.goto("/");
  const rows = card(page, "Physics, Autumn").getByRole("listitem");
  await expect.poll(() => rows.locator(".badge").allInnerTexts()).toEqual(["Open", "Not open yet", "Results are out"]);
  await expectShown(link(row(page, SCRIPT), SCRIPT));
  await expectAccessible(page, "student-home");
  await page.getByRole("button", { name: "Add to my quizzes" }).click();
  await page.waitForURL("/pools/*/practice");
  await expectShown(heading(page, "Revision"));
});

test("an exercise is taken again while attempts are left", async () => {
  const { page } = await sitting({ mode: "exercise", settings: { maxAttempts: 2 } });
  await handIn(page);
  await link(page, "Try again").click();
  await expectText(page.locator("dl"), "1 left");
  await expectAccessible(page, "exam-lobby-again");
  await start(page, "Start again");
  await handIn(page);
  await expectShown(link(page, "See your results"));
  await expectGone(link(page, "Try again"));
});

test("the grid and the last look show what is open and flagged, by keyboard too", async () => {
  const { page, stored } = await sitting();
  await expectFocused(heading(page, "Question 1 of 3"));
  await page.keyboard.press("Tab");
  await page.keyboard.press("Enter");
  await page.keyboard.press("Tab");
  await page.keyboard.type("Scattering.");
  await expectAccessible(page, "exam-player");
  await cell(page, 1).press("End");
  await page.keyboard.press("Enter");
  await page.getByRole("radio", { name: "Yes" }).check();

  await button(page, "Take a last look").click();
  await expectText(dialog(page), "You have answered 2 of 3.");
  await expectText(row(dialog(page), "Question 1"), "Flagged");
  await expectText(row(dialog(page), "Question 2"), "Not answered");
  await expectAccessible(page, "exam-last-look");
  await button(page, "Question 2").click();
  await expectFocused(heading(page, "Question 2 of 3"));
  await field(page, "Your answer").fill("Fe");
  await handIn(page);
  expect(await stored()).toMatchObject([{ text: "Scattering." }, { text: "Fe" }, { selected: [expect.any(Number)] }]);
});

test("with Super Powers an admin views the app as a student, and sends nothing in their name", async () => {
  const { server, page: student, stored } = await sitting();
  await field(student, "Your answer").fill("Sam's own words.");
  await expect.poll(stored).toContainEqual({ text: "Sam's own words." });
  const page = await browseAs(server, addPerson(server, "Ada", "admin"), "/admin");
  await expectShown(row(page, "sam@example.org"));
  await expectGone(button(page, "View as sam@example.org"));
  await call(page, "POST", "/admin/super-powers");
  await page.reload();
  await button(page, "View as sam@example.org").click();

  await expectText(card(page, "Viewing as a student"), "Sam");
  const writes: string[] = [];
  page.on("request", (request) => request.method() !== "GET" && writes.push(request.url()));
  await page.getByRole("link", { name: "Continue" }).click();
  expect(await field(page, "Your answer").inputValue()).toBe("Sam's own words.");
  expect(await field(page, "Your answer").isDisabled()).toBe(true);
  await expectAccessible(page, "viewing-as");
  expect(writes).toEqual([]);

  await button(page, "Stop viewing").click();
  await expectShown(button(page, "View as sam@example.org"));
  await expectGone(card(page, "Viewing as a student"));
});
