import { expect, test } from "vitest";
import { expectAccessible } from "../support/accessibility.ts";
import {
  button,
  dialog,
  expectGone,
  expectShown,
  expectText,
  expectToast,
  field,
  heading,
  timeZone,
} from "../support/browser.ts";
import { call } from "../support/classroom.ts";
import { addPerson, browseAs } from "../support/people.ts";
import { expectSaving, inLobby, inMinutes, minutesLeft, sitting, start } from "../support/sitting.ts";

const HOUR = 3_600_000;
/** What a slow machine may take between the start and a look at the clock. */
const SLACK_MINUTES = 2;

const isAbout = (minutes: number) => (left: number) => left > minutes - SLACK_MINUTES && left <= minutes + 0.1;

test.each([
  ["ahead", HOUR],
  ["behind", -HOUR],
])("a laptop's clock that is an hour %s changes nothing, nor does setting it right", async (_, offset) => {
  const { page } = await inLobby({ settings: { durationS: 1800 } });
  await page.clock.setSystemTime(Date.now() + offset);
  await page.reload();
  await expectShown(page.getByText("That gives you 30 minutes"));
  await start(page);
  expect(await minutesLeft(page)).toSatisfy(isAbout(30));
  await field(page, "Your answer").fill("On time.");
  await expectSaving(page, "Saved");

  // Offline, no reply can put the page right.
  await page.context().setOffline(true);
  await page.clock.setSystemTime(Date.now());
  const before = await minutesLeft(page);
  await expect.poll(() => minutesLeft(page)).not.toBe(before);
  expect(await minutesLeft(page)).toSatisfy(isAbout(30));
  expect(await field(page, "Your answer").isEnabled()).toBe(true);
});

test("a late starter sees the true deadline beforehand, with their extra time", async () => {
  const closesAt = inMinutes(30);
  const settings = { durationS: 3600, closesAt, negativeMarking: true, instructions: "<script>No notes.</script>" };
  const { page } = await inLobby({ settings, extraTime: 25 });
  const deadline = new Date(Date.parse(closesAt) + HOUR / 4).toLocaleTimeString("en-GB", {
    timeStyle: "short",
    timeZone,
  });
  const notice = page.getByText("If you start now");
  await expectText(notice, deadline);
  expect(await notice.innerText()).toMatch(/gives you 4[2-5] minutes, which is less than the time limit/);
  await expectText(page.locator("dl"), "1 hour 15 minutes");
  await expectShown(page.getByText("<script>No notes.</script>"));
  await expectAccessible(page, "exam-lobby");
  await start(page);
  await expectText(page.getByText(/^until /), deadline);
});

test("the lobby lets the student in when it opens", async () => {
  const { page, exam } = await inLobby({ settings: { opensAt: inMinutes(90), durationS: 600 } });
  await expectText(page.getByText("If you start as it opens"), "That gives you 10 minutes");
  await expectGone(button(page, "Start"));
  await expectAccessible(page, "exam-lobby-scheduled");
  await exam.move("start");
  await start(page);
});

test("an extension reaches an open page, for one or for all, and after the stream has ended", async () => {
  const { page, exam, student } = await sitting({ settings: { durationS: 600 } });
  // Only the stream can then bring the news.
  await page.route("**/heartbeat", (route) => route.abort("internetdisconnected"));
  await exam.move("extend", { minutes: 10, studentId: student.id });
  await expect.poll(() => minutesLeft(page)).toSatisfy(isAbout(20));
  await expectToast(page, "You now have until");

  const endings = [{ contentType: "text/event-stream", body: "retry: 10\n\n" }, { status: 429 }];
  await page.route("**/events", (route) => {
    const ending = endings.shift();
    return ending ? route.fulfill(ending) : route.continue();
  });
  await page.reload();
  await page.getByRole("timer").waitFor();
  await exam.move("extend", { minutes: 15 });
  await expect.poll(() => minutesLeft(page)).toSatisfy(isAbout(35));
  expect(endings).toEqual([]);
});

test("a page without saves sends a heartbeat", async () => {
  const { page } = await inLobby();
  await page.clock.install();
  await page.reload();
  await Promise.all([page.waitForResponse("**/heartbeat"), start(page)]);
  const [beat] = await Promise.all([page.waitForResponse("**/heartbeat"), page.clock.fastForward(16_000)]);
  expect(beat.status()).toBe(200);
});

test("a teacher rehearses in the same player", async () => {
  const { teacher, exam } = await inLobby();
  const { id } = await call(teacher, "POST", `/evaluations/${exam.id}/rehearsal`);
  await teacher.goto(`/attempts/${id}`);
  await expectShown(teacher.getByText("A rehearsal, which counts nowhere."));
  expect(await minutesLeft(teacher)).toSatisfy(isAbout(60));
  await button(teacher, "Hand in…").click();
  await button(teacher, "Hand in").click();
  await expectShown(teacher.getByRole("link", { name: "See your results" }));
});

test("after an outage past the deadline, one button lets the whole room's answers in", async () => {
  const { page, teacher, server, classroom, exam, stored } = await sitting();
  const kim = addPerson(server, "Kim");
  await call(teacher, "POST", `${classroom}/students`, { email: kim.email, name: "Kim" });
  await start(await browseAs(server, kim, `/exams/${exam.id}`));
  await page.context().setOffline(true);
  await field(page, "Your answer").fill("Typed in the dark.");
  await exam.runOut();

  await teacher.goto(`/evaluations/${exam.id}/live`);
  await expectShown(button(teacher, "Reopen for all who ran out of time"));
  await expectAccessible(teacher, "live-timed-out");
  await button(teacher, "Reopen for all who ran out of time").click();
  await button(dialog(teacher), "Reopen").click();
  await expectToast(teacher, "2 students can go on.");
  await page.context().setOffline(false);
  await expect.poll(stored).toContainEqual(expect.objectContaining({ text: "Typed in the dark." }));

  await button(teacher, "Release results").click();
  await expectShown(button(teacher, "End reopened attempts"));
  await expectAccessible(teacher, "release-held-up");
  await button(teacher, "End reopened attempts").click();
  await button(dialog(teacher), "Close now").click();
  await expectShown(heading(page, "It has ended"));
});
