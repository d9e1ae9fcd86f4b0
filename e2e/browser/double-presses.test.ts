import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import { Assistant } from "../support/assistant.ts";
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
  heading,
  link,
  row,
} from "../support/browser.ts";
import { call, classroomWith } from "../support/classroom.ts";
import { closedExam, SKY, typed } from "../support/graded-exam.ts";
import { addPerson, browseAsOwner } from "../support/people.ts";
import { openPool, SCIENCE, selectAll } from "../support/pools.ts";
import { browseSums, openRun, PRACTICE } from "../support/practice.ts";
import { centreOf, DoubleClicker, timedInput } from "../support/presses.ts";
import { serverForTest } from "../support/server.ts";
import { cell, expectSaving, inLobby, sitting, storedIn } from "../support/sitting.ts";

const radio = (page: Page, name: string) => page.getByRole("radio", { name });
const QUICKLY_MS = 150;
const AT_LEISURE_MS = 2000;

test("a learner double-clicks through a run, and reads every feedback", async () => {
  const page = await browseSums(3);
  const learner = new DoubleClicker(page);
  await radio(page, "In order").check();
  await learner.change(button(page, "Start"));
  await learner.change(button(page, "Star"));
  await learner.change(button(page, "Never show again"));
  await learner.press(radio(page, "Sum 2"));
  await learner.change(button(page, "Check"));
  await expectShown(heading(page, "Right"));
  await learner.press(button(page, "Next"));
  await expectShown(heading(page, "Question 2 of 3"));
  await learner.change(button(page, "I don’t know"));
  await expectShown(heading(page, "Wrong"));
  await learner.press(button(page, "Finish"));
  await learner.change(button(dialog(page), "Finish"));
  await learner.change(button(page, "Retake the 1 mistake"));
  await learner.press(button(page, "Finish"));
  await learner.change(button(page, "Discard the run"));
  await page.goto(PRACTICE);
  await learner.change(button(page, "Show all again"));
  await page.goto("/");
  await learner.press(button(page, "New quiz"));
  await field(page, "Name").fill("Birds");
  await learner.change(dialog(page).locator("[type=submit]"));
});

test("a teacher double-clicks through a quiz, its editor, the trash and a poll", async () => {
  const { page, id } = await openPool();
  const teacher = new DoubleClicker(page);
  await teacher.press(selectAll(page));
  await teacher.press(button(page, "Tag"));
  await field(dialog(page), "Tag").fill("new");
  await teacher.change(button(page, "Add tag"));
  await teacher.change(button(page, "Undo"));

  await page.goto(`/pools/${id}/questions/new`);
  await field(page, "Question").fill("Is it so?");
  const choices = page.getByRole("textbox", { name: /^Choice \d$/ });
  const before = await choices.count();
  await teacher.press(page.getByRole("button", { name: /^Remove choice 1/i }));
  expect(await choices.count()).toBe(before - 1);
  for (const [place, choice] of (await choices.all()).entries()) await choice.fill(`Answer ${place}`);
  await teacher.press(field(page, "A is right"));
  await teacher.change(button(page, "Save draft"));
  await teacher.change(button(page, "Publish"));
  await teacher.change(button(page, "Ask as a poll"));
  for (const action of ["Open the voting", "Show the votes", "Close the voting", "Show the answer", "Ask again"]) {
    await teacher.change(button(page, action));
  }

  await page.goto(`/pools/${id}`);
  for (const words of ["iron", "sky"]) {
    await teacher.press(row(page, words).getByRole("checkbox"));
    await teacher.change(button(page, "Delete"));
  }
  await page.goto("/trash");
  await teacher.change(page.getByRole("button", { name: /^Restore/ }).first());
  await teacher.press(button(page, "Empty the trash"));
  await teacher.change(button(page, "Delete for good"));
});

test("a teacher double-clicks through a roster and an exam's life", async () => {
  const { teacher: page, classroom, questionIds } = await classroomWith(SCIENCE);
  for (const name of ["Ada", "Ben", "Cy"]) {
    await call(page, "POST", `${classroom}/students`, { name, email: `${name}@example.org` });
  }
  const teacher = new DoubleClicker(page);
  await page.goto(`${classroom}/roster`);
  await teacher.change(button(page, "Remove Ada"));
  await teacher.change(button(page, "Undo"));
  await teacher.press(button(page, "Invite: Ben"));
  await teacher.change(button(page, "Make invitation"));
  await expectShown(button(page, "Done"));

  const { id } = await call(page, "POST", `${classroom}/evaluations`, { title: "Midterm", mode: "exam", questionIds });
  await page.goto(`/evaluations/${id}`);
  await teacher.change(button(page, "Move item 2 up"));
  await teacher.change(field(page, "Bonus: item 1"));
  await teacher.change(button(page, "Remove item 1"));
  await page.goto(`/evaluations/${id}/settings`);
  await field(page, "Duration, in minutes").fill("45");
  await teacher.change(button(page, "Save settings"));
  for (const action of ["Start exam", "Pause", "Resume"]) await teacher.change(button(page, action));
  await teacher.change(page.getByRole("button", { name: /^Extend/ }).first());
  await teacher.change(button(page, "Close exam"));
  await teacher.change(button(page, "Back to draft"));
  await call(page, "PATCH", `/evaluations/${id}`, { opensAt: "2099-06-03T08:00:00Z" });
  await page.reload();
  for (const action of ["Schedule exam", "Start now"]) await teacher.change(button(page, action));
});

test("a teacher double-clicks to grade, release and withdraw", async () => {
  const answers = { Amara: [typed("Air.")], Bruno: [typed("Light.")], Chiyo: [typed("Waves.")] };
  const { page, id } = await closedExam({ paper: [[SKY, 2]], answers });
  const teacher = new DoubleClicker(page);
  await page.goto(`/evaluations/${id}/grading`);
  await teacher.press(link(page, "Start grading"));
  for (const place of [1, 2, 3]) {
    await expectShown(heading(page, `Answer ${place} of 3`));
    await field(page, "Points, of 2").fill("1");
    await teacher.change(page.locator(".grade-form [type=submit]"));
  }
  await teacher.change(button(page, "Release results"));
  expect(await call(page, "GET", `/evaluations/${id}`)).toMatchObject({ state: "released" });
  await teacher.change(button(page, "Withdraw release"));
  expect(await call(page, "GET", `/evaluations/${id}`)).toMatchObject({ state: "closed" });
  await teacher.press(button(page, "Regrade question 1"));
  await field(page, "Neutralise it").check();
  await teacher.press(button(page, "Preview who changes"));
  await teacher.change(button(page, "Regrade for everyone"));
  await teacher.change(button(page, "Undo"));
  expect(await call(page, "GET", `/evaluations/${id}`)).toMatchObject({ maximum: 2 });
});

test("a student double-clicks through an exam", async () => {
  const { page } = await inLobby({ settings: { shuffleChoices: false } });
  const student = new DoubleClicker(page);
  await student.change(button(page, "Start"));
  const attempt = new URL(page.url()).pathname;
  await student.change(button(page, "Flag"));
  await student.press(cell(page, 3));
  await student.change(radio(page, "Yes"));
  await student.change(button(page, "Clear my choice"));
  await student.change(radio(page, "No"));
  await student.press(button(page, "Take a last look"));
  await student.change(button(page, "Hand in"));
  await expectShown(heading(page, "Handed in"));
  expect(await storedIn(page, attempt)).toEqual([null, null, { selected: [1] }]);
});

test("an admin double-clicks through accounts, tokens and assistants", async () => {
  const server = await serverForTest();
  const { email } = addPerson(server, "Ada");
  const page = await browseAsOwner(server);
  for (const name of ["First", "Second"]) {
    const assistant = await Assistant.start(server, name);
    await page.goto(await assistant.askForAccess());
    await assistant.beAllowed(page);
  }
  const admin = new DoubleClicker(page);
  await page.goto("/settings");
  await admin.change(page.getByRole("button", { name: /^Disconnect/ }).first());
  expect(await page.getByRole("button", { name: /^Disconnect/ }).count()).toBe(1);
  await admin.press(button(page, "New token"));
  await field(dialog(page), "Name").fill("Laptop");
  await admin.change(button(page, "Create token"));
  await admin.press(button(page, "Done"));
  await admin.change(page.getByRole("button", { name: /^Revoke/ }));

  await page.goto("/admin");
  await admin.change(button(page, `Disable ${email}`));
  await admin.change(button(page, `Enable ${email}`));
  await expectGone(dialog(page));
  await admin.change(button(page, `Sign-in link for ${email}`));
  await admin.press(button(page, "Done"));
  await admin.press(button(page, "Add account"));
  await field(page, "Email address").fill("tess@example.org");
  await admin.change(button(dialog(page), "Add account"));
  await admin.press(button(page, "Done"));
  await admin.change(button(page, "Start Super Powers"));
  await admin.change(button(card(page, "Super Powers are on"), "End now"));
});

test("a doubled or held Enter does not skip a question's feedback, and still makes new lines", async () => {
  const page = await browseSums(2);
  await openRun(page);
  await radio(page, "Sum 2").check();
  const { enter } = await timedInput(page);
  await enter(AT_LEISURE_MS);
  await expectFocused(heading(page, "Right"));
  await enter(QUICKLY_MS);
  await button(page, "Next").focus();
  await enter(AT_LEISURE_MS, true);
  expect(await heading(page, "Right").isVisible()).toBe(true);
  await enter(AT_LEISURE_MS);
  await expectShown(heading(page, "Question 2 of 2"));

  await page.goto("/pools/1/questions/new");
  await field(page, "Question").fill("A");
  const typist = await timedInput(page);
  await typist.enter(AT_LEISURE_MS);
  await typist.enter(QUICKLY_MS);
  await typist.enter(QUICKLY_MS, true);
  expect(await field(page, "Question").inputValue()).toBe("A\n\n\n");
});

test("two quick taps on a phone are one press, and Next takes a second one only if it is meant", async () => {
  const page = await browseSums(3);
  await page.setViewportSize({ width: 360, height: 740 });
  await openRun(page);
  await radio(page, "Sum 2").check();
  const { tap } = await timedInput(page);
  const learner = new DoubleClicker(page);
  const star = await centreOf(button(page, "Star"));
  await tap(AT_LEISURE_MS, star);
  await expectShown(button(page, "1, Not answered, starred"));
  // Too late for the browser to count it, as Safari never does, and a little off.
  await tap(450, { x: star.x + 8, y: star.y + 4 });
  await tap(AT_LEISURE_MS, await centreOf(button(page, "Check")));
  await expectShown(heading(page, "Right"));
  expect(learner.changes).toHaveLength(2);

  await openRun(page, { feedback: "end" });
  await expectShown(heading(page, "Question 1 of 3"));
  const fingers = await timedInput(page);
  await fingers.tap(AT_LEISURE_MS, await centreOf(button(page, "Next")));
  await expectShown(heading(page, "Question 2 of 3"));
  await fingers.tap(QUICKLY_MS, await centreOf(button(page, "Next")));
  await learner.settle();
  await expectShown(heading(page, "Question 2 of 3"));
  await fingers.tap(QUICKLY_MS, await centreOf(button(page, "Next")));
  await expectShown(heading(page, "Question 3 of 3"));
});

test("quick presses that are meant still work: Next, a word, and moving a row", async () => {
  const page = await browseSums(4);
  await openRun(page, { feedback: "end" });
  const { click } = await timedInput(page);
  await click(AT_LEISURE_MS, await centreOf(button(page, "Next")), 1);
  await expectShown(heading(page, "Question 2 of 4"));
  await click(2 * QUICKLY_MS, await centreOf(button(page, "Next")), 2);
  await expectShown(heading(page, "Question 3 of 4"));
  await page.getByText("What is 3 + 1?").dblclick({ position: { x: 12, y: 12 } });
  expect(await page.evaluate(() => String(getSelection()).trim())).toBe("What");

  await page.goto("/pools/1/questions/new");
  await field(page, "Choice 3").fill("Mover");
  await page.getByRole("button", { name: /^Move choice 3 up/i }).focus();
  const { enter } = await timedInput(page);
  await enter(AT_LEISURE_MS);
  await enter(QUICKLY_MS);
  expect(await field(page, "Choice 1").inputValue()).toBe("Mover");
});

test.each([1280, 360])("the offline notice moves nothing as it comes and goes, at %i px", async (width) => {
  const { page } = await sitting();
  await page.setViewportSize({ width, height: 640 });
  await cell(page, 3).click();
  const places = () =>
    page
      .locator("main :is(.card button, .option), .exam-bar button")
      .filter({ hasNotText: "Clear my choice" })
      .evaluateAll((controls) => controls.map((control) => JSON.stringify(control.getBoundingClientRect())));

  await page.route("**/answers/*", (route) => route.abort("internetdisconnected"));
  await centreOf(radio(page, "Yes"));
  const before = await places();
  await radio(page, "Yes").check();
  await expectText(page.getByRole("main"), "The server cannot be reached.");
  expect(await places()).toEqual(before);

  await page.evaluate(() => scrollTo(0, document.documentElement.scrollHeight));
  const atTheEnd = await places();
  await page.unrouteAll();
  await page.evaluate(() => dispatchEvent(new Event("online")));
  await expectSaving(page, "Saved");
  expect(await places()).toEqual(atTheEnd);
});

test("a toast keeps clear of the pointer, and cannot be pressed as it arrives", async () => {
  const { page, exam } = await sitting();
  await page.setViewportSize({ width: 360, height: 640 });
  const toast = page.locator(".toast");
  for (const y of [600, 100]) {
    await page.mouse.move(180, y);
    const arrival = page.evaluate(
      () =>
        new Promise<{ top: number; bottom: number; pointerEvents: string }>((resolve) => {
          new MutationObserver(() => {
            const toast = document.querySelector(".toast");
            if (!toast) return;
            const { top, bottom } = toast.getBoundingClientRect();
            resolve({ top, bottom, pointerEvents: getComputedStyle(toast).pointerEvents });
          }).observe(document.body, { childList: true, subtree: true });
        }),
    );
    await expectGone(toast);
    await exam.move("extend", { minutes: 5 });
    const { top, bottom, pointerEvents } = await arrival;
    expect(y < top || y > bottom, `from ${top} to ${bottom}`).toBe(true);
    expect(pointerEvents).toBe("none");
    await dismissToast(page);
    await expectGone(toast);
  }
});
