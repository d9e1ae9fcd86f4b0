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
  field,
  link,
  row,
  tableRow,
} from "../support/browser.ts";
import { call, classroomWith } from "../support/classroom.ts";
import { closedExam, IRON, typed } from "../support/graded-exam.ts";
import { afterGrace, expectSaving, handIn, inLobby, inMinutes, sitting, start, storedIn } from "../support/sitting.ts";

test("a scheduled exam asks before it opens early, and goes back to a draft", async () => {
  const { teacher: page, startEvaluation } = await classroomWith([IRON]);
  const opensAt = inMinutes(600);
  const { id } = await startEvaluation({ opensAt });
  const stored = () => call(page, "GET", `/evaluations/${id}`);
  await page.goto(`/evaluations/${id}/settings`);
  await field(page, "Opens").fill("2020-01-01T08:00");
  await button(page, "Save settings").click();
  await expectText(dialog(page), "opens it to the students at once");
  await button(dialog(page), "Cancel").click();
  await button(page, "Discard").click();

  await button(page, "Start now").click();
  await expectAccessible(page, "start-early");
  expect(await stored()).toMatchObject({ state: "scheduled", opensAt });
  await button(page, "Open now").click();
  await button(page, "Close exam").click();
  await expectAccessible(page, "running-unbegun");
  await button(page, "Back to draft").click();
  await expectShown(button(page, "Schedule exam"));
  expect(await stored()).toMatchObject({ state: "draft", opensAt });

  await button(page, "Schedule exam").click();
  await button(page, "Back to draft").click();
  await button(page, "Make it a draft").click();
  await expectShown(button(page, "Schedule exam"));
  await call(page, "PATCH", `/evaluations/${id}`, { opensAt: inMinutes(-1) });
  await button(page, "Schedule exam").click();
  await expectToast(page, "its opening no longer lies ahead");
  await expectShown(button(page, "Start exam"));
});

test("Closes shows the real close, and a cut in anyone's time is told first", async () => {
  const closesAt = `${inMinutes(60).slice(0, 16)}:00.000Z`;
  const { teacher: page, exam } = await inLobby({ settings: { closesAt } });
  const later = (time: string, minutes: number) =>
    new Date(Date.parse(`${time}Z`) + minutes * 60_000).toISOString().slice(0, 16);
  await page.goto(`/evaluations/${exam.id}/settings`);
  const planned = await field(page, "Closes").inputValue();
  await exam.move("extend", { minutes: 20 });
  await page.reload();
  expect(await field(page, "Closes").inputValue()).toBe(later(planned, 20));
  await field(page, "Closes").fill(later(planned, 5));
  await button(page, "Save settings").click();
  await expectText(dialog(page), "This takes up to 15 minutes from the time of 1 student.");
  await expectAccessible(page, "shorter-time");
  await button(page, "Save anyway").click();
  await expectShown(page.getByText("All saved"));
  expect(await field(page, "Closes").inputValue()).toBe(later(planned, 5));
});

test("neither a release nor a copy goes by settings other than those in view", async () => {
  const { page, id } = await closedExam({ paper: [[IRON, 1]], answers: { Amara: [typed("Fe")] } });
  await page.goto(`/evaluations/${id}/settings`);
  await field(page, "Grade only").check();
  await button(page, "Release results").click();
  await expectToast(page, "Save or discard your changes");
  await button(page, "Save as a template").click();
  await button(page, "Create template").click();
  await expectText(dialog(page), "Save or discard your changes");
  expect(await call(page, "GET", `/evaluations/${id}`)).toMatchObject({ state: "closed" });
});

test("Live and Release name a student who was offline at the close, until their answer has arrived", async () => {
  const { teacher, page, exam, attempt, stored } = await sitting();
  await page.context().setOffline(true);
  await page.getByRole("textbox").fill("Air scatters light.");
  await exam.move("close");
  await teacher.goto(`/evaluations/${exam.id}/live`);
  await expectText(tableRow(teacher, "Sam"), "Not heard from");
  await button(teacher, "Release results").click();
  await expectText(dialog(teacher), "Answers may still be on their way from Sam");
  await expectAccessible(teacher, "release-unsent");
  await button(dialog(teacher), "Cancel").click();

  await afterGrace(page, attempt);
  await page.context().setOffline(false);
  await expectText(tableRow(teacher, "Sam"), "Answers unsent");
  await expectAccessible(teacher, "live-unsent");
  await button(teacher, "Reopen for Sam").click();
  await button(teacher, "Reopen").click();
  await expect.poll(async () => (await stored())[0]).toEqual({ text: "Air scatters light." });
  await exam.move("close");
  await expectText(tableRow(teacher, "Sam"), "Finished");
});

test("a student who missed the close is let in from Live", async () => {
  const { teacher, page, exam } = await inLobby();
  await exam.move("close");
  await teacher.goto(`/evaluations/${exam.id}/live`);
  await button(teacher, "Open for Sam").click();
  expect(await field(teacher, "Minutes").inputValue()).toBe("60");
  await button(teacher, "Open").click();
  await link(page, "Continue").click();
  await page.getByRole("textbox").fill("Late.");
  await expect.poll(async () => (await storedIn(page, new URL(page.url()).pathname))[0]).toEqual({ text: "Late." });
});

test("a student is told which attempt counts, before and after another try", async () => {
  const { page, exam } = await inLobby({ mode: "exercise", settings: { keep: "last" } });
  await start(page);
  await button(page, "Next").click();
  await page.getByRole("textbox").fill("Fe");
  await handIn(page);
  await link(page, "Try again").click();
  await expectShown(page.getByText("Your last attempt counts."));
  await expectAccessible(page, "lobby-last-counts");
  await start(page, "Start again");
  await handIn(page);
  await link(page, "See your results").click();
  await expectText(page.locator("main"), "33.33");
  await expectShown(page.getByText("This attempt, which does not count"));
  await expectAccessible(page, "review-not-counting");

  await exam.change({ keep: "best" });
  await link(page, "Back to the overview").click();
  await start(page, "Start again");
  await page.getByRole("textbox").fill("Air.");
  await handIn(page);
  await page.goto(`/exams/${exam.id}`);
  await expectText(row(card(page, "Your attempts"), "Attempt 1"), "Counts");
  await expectText(row(card(page, "Your attempts"), "Attempt 3"), "Waits for grading");
  await page.goto("/");
  await page.getByRole("link", { name: "See your results" }).click();
  await expectShown(page.getByText("This is not final"));
  await expectGone(page.getByText("does not count"));
});

test("a student who left with everything saved is not named, and a refused release says why", async () => {
  const { teacher, page, exam, stored } = await sitting();
  const live = async () =>
    (await call<{ students: { attempt: object }[] }>(teacher, "GET", `/evaluations/${exam.id}/live`)).students[0]
      ?.attempt;
  await page.getByRole("textbox").fill("Air.");
  await expect.poll(async () => (await stored())[0]).toEqual({ text: "Air." });
  await expectSaving(page, "Saved");
  await link(page, "Home").click();
  await expect.poll(live).toMatchObject({ hasUnsent: false });
  await page.getByRole("link", { name: "Continue" }).click();
  await expect.poll(live).toMatchObject({ hasUnsent: null });

  await page.context().setOffline(true);
  await exam.move("close");
  await teacher.goto(`/evaluations/${exam.id}`);
  await button(teacher, "Release results").click();
  await button(teacher, "Release anyway").click();
  await expectToast(teacher, "Release waits for the grading of 1 open answer.");
});
