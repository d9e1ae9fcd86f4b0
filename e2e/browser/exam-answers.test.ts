import type { Page, Route } from "playwright-core";
import { expect, test } from "vitest";
import { expectAccessible } from "../support/accessibility.ts";
import { button, card, dialog, expectGone, expectShown, expectText, field, heading } from "../support/browser.ts";
import { call } from "../support/classroom.ts";
import { intercept } from "../support/intercept.ts";
import { browseAs, signIn } from "../support/people.ts";
import { afterGrace, cell, expectSaving, handIn, inLobby, sitting, start, storedIn } from "../support/sitting.ts";

const essay = (page: Page) => field(page, "Your answer");
const expectEssay = (page: Page, text: string) => expect.poll(() => essay(page).inputValue()).toBe(text);
const cutSaves = (page: Page) => page.route("**/answers/*", (route) => route.abort("internetdisconnected"));

test("an essay that is typed up to the deadline is graded, to its last letter", async () => {
  const { page, teacher, exam } = await inLobby();
  await page.clock.install();
  await page.reload();
  // Any word from the server would put the page's clock right, so none comes until its time is up. Saves do arrive.
  let release = () => {};
  const released = new Promise<void>((resolve) => {
    release = resolve;
  });
  const hold = (route: Route) => released.then(() => route.continue());
  await page.route("**/events", hold);
  const attempt = await start(page);
  await page.route("**/app/api/**", hold);
  await page.route("**/answers/*", async (route) => {
    const response = await route.fetch();
    // A save that overtakes another is first told of a conflict. That goes through, without its Date header.
    if (response.ok()) await released;
    await route.fulfill({ status: response.status(), json: await response.json() });
  });
  // The first save then hangs for good, and nothing but the deadline sends another past it.
  await page.evaluate(() => {
    AbortSignal.timeout = () => new AbortController().signal;
  });
  const stored = () => storedIn(page, attempt);
  await essay(page).fill("Air scatters");
  await expect.poll(stored).toContainEqual({ text: "Air scatters" });
  await page.keyboard.type(" blue light");
  await page.clock.fastForward("01:00:00");
  await expect.poll(() => essay(page).isDisabled()).toBe(true);
  await expect.poll(stored).toContainEqual({ text: "Air scatters blue light" });

  release();
  await exam.runOut();
  await expectShown(heading(page, "Time is up"));
  type Script = { items: { id: number; answer: unknown; marking: { revision: number } }[] };
  const [item] = (await call<Script>(teacher, "GET", `${attempt}/script`)).items;
  expect(item?.answer).toEqual({ text: "Air scatters blue light" });
  await call(teacher, "PUT", `${attempt}/grades/${item?.id}`, { points: 1, revision: item?.marking.revision });
  await exam.move("release");
  await expectShown(page.getByRole("link", { name: "See your results" }));
  await expectAccessible(page, "exam-time-up");
});

test("a student goes offline, answers, reloads, comes back, and loses nothing", async () => {
  const { page, attempt, stored } = await sitting();
  await page.context().setOffline(true);
  await essay(page).fill("Written offline.");
  await button(page, "Flag").click();
  await cell(page, 2).click();
  await field(page, "Your answer").fill("Fe");
  await expectSaving(page, "2 unsaved");
  await expectShown(page.getByText("Your answers are kept in this browser"));
  await expectAccessible(page, "exam-offline");

  await button(page, "Hand in…").click();
  await button(page, "Hand in").click();
  await expectText(dialog(page), "nothing was handed in");
  // Chromium stops pretending for a page that is closing, whose last tries must fail as they would in a real outage.
  await page.evaluate(() => {
    AbortSignal.timeout = () => AbortSignal.abort();
  });
  await expect(page.reload()).rejects.toThrow("ERR_INTERNET_DISCONNECTED");

  // The page comes back before the saves do, and must show what it kept.
  await cutSaves(page);
  await page.context().setOffline(false);
  await expect
    .poll(() =>
      page.goto(attempt).then(
        () => true,
        () => false,
      ),
    )
    .toBe(true);
  await cell(page, 1).click();
  await expectEssay(page, "Written offline.");
  await expectSaving(page, "2 unsaved");
  expect(await stored()).toEqual([null, null, null]);

  await page.unrouteAll();
  await expectSaving(page, "Saved");
  expect(await stored()).toMatchObject([{ text: "Written offline." }, { text: "Fe" }, null]);
  expect(await cell(page, 1).getAttribute("aria-label")).toBe("1, answered, flagged");
  expect(await page.evaluate(() => localStorage.length)).toBe(0);
});

test("two tabs of one browser show each other's answers", async () => {
  const { page, attempt, stored } = await sitting({ withoutNews: true });
  const other = await page.context().newPage();
  await other.goto(attempt);
  await expectEssay(other, "");
  await essay(page).fill("Begun here.");
  await expectEssay(other, "Begun here.");
  await essay(other).fill("Begun here. Ended there.");
  await expectEssay(page, "Begun here. Ended there.");
  expect((await stored())[0]).toEqual({ text: "Begun here. Ended there." });
  await handIn(other);
  await essay(page).fill("Too late.");
  await expectShown(heading(page, "Handed in"));
});

test("a page that is behind undoes nothing, and its own answer is not lost", async () => {
  const { server, sam, page, attempt, stored } = await sitting({ mode: "exercise" });
  const behind = await browseAs(server, sam, attempt);
  await expectEssay(behind, "");
  await essay(page).fill("A long essay.");
  await expect.poll(stored).toContainEqual({ text: "A long essay." });

  await essay(behind).fill("<script>A few words.</script>");
  await expectEssay(behind, "A long essay.");
  await expectText(card(behind, "Your other answer"), "<script>A few words.</script>");
  expect((await stored())[0]).toEqual({ text: "A long essay." });
  await expectAccessible(behind, "exam-other-answer");

  await button(behind, "Use this one instead").click();
  await expect.poll(stored).toContainEqual({ text: "<script>A few words.</script>" });
  await expectText(card(behind, "Your other answer"), "A long essay.");

  // Now the first page is behind, and a flag takes no answer along.
  await button(page, "Flag").click();
  await expectEssay(page, "<script>A few words.</script>");
  await expectSaving(page, "Saved");
  expect((await stored())[0]).toEqual({ text: "<script>A few words.</script>" });
});

test("a pause hides the questions, and what it held back is sent when it ends", async () => {
  const { page, exam, attempt, stored } = await sitting();
  await cutSaves(page);
  await essay(page).fill("Just before the pause.");
  await exam.move("pause");
  await expectShown(page.getByText("Your teacher has paused it"));
  await expectGone(essay(page));
  await expectAccessible(page, "exam-paused");
  // The first seconds of a pause still take a save, so the line stays cut until one is refused.
  const { items } = await call<{ items: { id: number }[] }>(page, "GET", attempt);
  const probe = `/app/api${attempt}/answers/${items.at(-1)?.id}`;
  const headers = { origin: new URL(page.url()).origin };
  // A repeat of a stored save always gets its receipt, so each probe is a new revision.
  let revision = 0;
  const save = () => page.request.put(probe, { data: { payload: null, revision: ++revision }, headers });
  await expect.poll(async () => (await save()).status()).toBe(423);
  await Promise.all([page.waitForResponse((response) => response.status() === 423), page.unrouteAll()]);

  await exam.move("resume");
  await expectEssay(page, "Just before the pause.");
  await expectSaving(page, "Saved");
  expect((await stored())[0]).toEqual({ text: "Just before the pause." });
});

test("answers that missed the close arrive when the teacher reopens the attempt", async () => {
  const { page, teacher, exam, attempt, stored } = await sitting();
  await cutSaves(page);
  await essay(page).fill("Stuck in the browser.");
  await exam.move("close");
  await expectShown(page.getByText("1 answer did not reach the server in time"));
  await afterGrace(page, attempt);
  await page.unrouteAll();
  await page.getByRole("link", { name: "Back to your classrooms" }).click();
  await expectShown(page.getByText("Unsent answers"));
  await Promise.all([page.waitForResponse((response) => response.status() === 410), page.goto(attempt)]);
  await expectText(card(page, "Question 1, unsent"), "Stuck in the browser.");
  await expectAccessible(page, "exam-unsent");

  await call(teacher, "POST", `${attempt}/reopen`, { minutes: 5 });
  await expectSaving(page, "Saved");
  expect((await stored())[0]).toEqual({ text: "Stuck in the browser." });
});

test("a close sends what was just typed, without waiting for a pause in the typing", async () => {
  const { page, exam } = await inLobby();
  await page.clock.install();
  await page.reload();
  await start(page);
  // No timer of the page fires from here on, so only the news of the close can send it.
  await page.clock.pauseAt(Date.now() + 120_000);
  await essay(page).fill("My last words.");
  const [save] = await Promise.all([page.waitForRequest("**/answers/*"), exam.move("close")]);
  expect(save.postDataJSON()).toMatchObject({ payload: { text: "My last words." } });
  await page.clock.resume();
  await expectShown(heading(page, "It has ended"));
});

test.each([503, 507])("a save that met a %i is repeated exactly, after the end too", async (status) => {
  const { page, exam, attempt } = await sitting();
  // It stands in for a server that fails, and then counts the one save that it saw in time.
  let isBack = false;
  let inTime: string | null = null;
  await intercept(page, "**/answers/*", (route) => {
    const body = route.request().postData();
    inTime ??= body;
    if (!isBack) return body === inTime ? route.fulfill({ status, json: {} }) : route.abort("internetdisconnected");
    if (body !== inTime) return route.continue();
    return route.fulfill({ json: { revision: 1, deadline: null, serverNow: new Date().toISOString() } });
  });
  await essay(page).fill("In time");
  await expectSaving(page, "1 unsaved");
  await essay(page).fill("In time, and more");
  await exam.move("close");
  await afterGrace(page, attempt);
  await expectShown(page.getByText("1 answer is still being sent."));
  await expectAccessible(page, "exam-still-sending");

  isBack = true;
  await expectShown(page.getByText("with 1 of 3 questions answered and saved"));
  await expectShown(page.getByText("1 answer did not reach the server in time"));
  await expectText(card(page, "Question 1, unsent"), "In time, and more");
});

test("an answer outlives the end of the sign-in", async () => {
  const { page, sam, stored } = await sitting({ withoutNews: true });
  await page.context().clearCookies();
  await essay(page).fill("Typed while signed out.");
  await signIn(page, sam);
  await expectEssay(page, "Typed while signed out.");
  await expect.poll(stored).toContainEqual({ text: "Typed while signed out." });
});

test("unseen characters in pasted text do not stop a save, and an answer that is too long says so", async () => {
  const { page, stored } = await sitting();
  await essay(page).fill("From\0 a PDF");
  await expect.poll(stored).toContainEqual({ text: "From a PDF" });
  await essay(page).fill("word ".repeat(20_001));
  await expectText(page.getByRole("alert"), "longer than the limit");
  await expectSaving(page, "1 unsaved");
  await essay(page).fill("Shorter.");
  await expect.poll(stored).toContainEqual({ text: "Shorter." });
});
