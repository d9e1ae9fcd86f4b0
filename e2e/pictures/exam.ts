import type { Page } from "playwright-core";
import { test } from "vitest";
import { button, card, expectShown, expectText, field, heading, link, snippet, tableRow } from "../support/browser.ts";
import { fillIn } from "../support/editor.ts";
import { exampleIn, getStarted, openWindow, previewPasted, takePicture, wholePage } from "../support/pictures.ts";
import { type Server, serverForTest } from "../support/server.ts";
import { expectSaving, handIn, start } from "../support/sitting.ts";

const TITLE = "Test on light";

const tab = (page: Page, name: string) => link(page.getByRole("navigation", { name: "Evaluation" }), name);

async function create(page: Page, opener: string, fields: Record<string, string>, action: string) {
  await button(page, opener).click();
  await fillIn(page.getByRole("dialog"), fields);
  await button(page, action).click();
}

/** Gives the student's window. */
async function makeClassroom(server: Server, teacher: Page): Promise<Page> {
  await link(teacher, "Courses").click();
  await create(teacher, "New course", { Name: "Physics", Code: "PHY-101" }, "Create course");
  await create(teacher, "New classroom", { Name: "Class B" }, "Create classroom");
  await create(teacher, "Add student", { Name: "Ada Lovelace", "Email address": "ada@example.org" }, "Add");
  await expectShown(button(teacher, "Invite: Ada Lovelace"));
  await takePicture("teacher-roster", heading(teacher, "Class B"), card(teacher, "Roster"));
  await button(teacher, "Invite: Ada Lovelace").click();
  await button(teacher, "Make invitation").click();
  const student = await openWindow(server, await snippet(teacher, "Link"));
  await button(teacher, "Done").click();

  await field(student, "Choose a password").fill("Ada's long password");
  await takePicture("student-join", ...wholePage(student));
  await button(student, "Make an account and join").click();
  await expectShown(card(student, "Physics, Class B"));
  return student;
}

async function prepareExam(teacher: Page) {
  await link(teacher, "Evaluations").click();
  await create(teacher, "New evaluation", { Title: TITLE }, "Create draft");
  for (const name of ["Add questions", "Link quiz", "Tick all", "Add 3 questions"]) await button(teacher, name).click();
  await expectShown(field(teacher, "Points of item 3"));
  await takePicture("teacher-draft", heading(teacher, TITLE), card(teacher, "Questions"));
  await tab(teacher, "Settings").click();
  await field(teacher, "Duration, in minutes").fill("20");
  await button(teacher, "Save settings").click();
  await expectShown(teacher.getByText("All saved"));
}

async function sitExam(student: Page) {
  await student.reload();
  await student.getByRole("link", { name: "Take it" }).first().click();
  await start(student);
  await student.getByRole("radio", { name: "Red" }).check();
  await expectShown(student.getByText("1 of 3 answered"));
  await expectSaving(student, "Saved");
  await takePicture("student-exam", heading(student, TITLE), card(student, "Questions"));
  await button(student, "Next").click();
  await student.getByRole("radio", { name: "together" }).check();
  await button(student, "Next").click();
  await field(student, "Your answer").fill("The air scatters the blue part of sunlight.");
  await expectShown(student.getByText("3 of 3 answered"));
  await handIn(student);
}

async function gradeAndRelease(teacher: Page) {
  // In a narrower window the model answer stands below the form.
  await teacher.setViewportSize({ width: 1000, height: 1100 });
  await tab(teacher, "Grading").click();
  await link(teacher, "Start grading").click();
  await field(teacher, "Points, of 1").fill("0.5");
  const form = teacher.locator(".card", { has: button(teacher, "Save and go on") });
  await takePicture("teacher-grading", heading(teacher, "Question 3"), form, card(teacher, "What to look for"));
  await button(teacher, "Save and go on").click();
  await link(teacher, "See the results").click();
  await button(teacher, "Release results").click();
  await expectShown(button(teacher, "Withdraw release"));
  await takePicture("teacher-results", heading(teacher, TITLE), card(teacher, "1 student"));
}

test("the steps of teacher.md and student.md", async () => {
  const server = await serverForTest();
  const teacher = await getStarted(server, "Tara");
  await previewPasted(teacher, exampleIn("teacher"));
  await button(teacher, "Import 3 questions").click();
  await expectShown(heading(teacher, "Light"));
  const student = await makeClassroom(server, teacher);
  await prepareExam(teacher);

  await button(teacher, "Start exam").click();
  await expectText(tableRow(teacher, "Ada"), "Not begun");
  await sitExam(student);
  await expectText(tableRow(teacher, "Ada"), "Finished");
  await takePicture("teacher-live", heading(teacher, TITLE), card(teacher, "Students"));
  await button(teacher, "Close exam").click();
  await button(teacher, "Close now").click();
  await gradeAndRelease(teacher);

  await expectShown(link(student, "See your results"));
  await link(student, "Back to your classrooms").click();
  await expectShown(card(student, "Physics, Class B"));
  await student.getByRole("link", { name: "See your results" }).first().click();
  await takePicture("student-results", heading(student, TITLE), card(student, "Question 1"));
});
