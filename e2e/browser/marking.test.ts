import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import { expectAccessible } from "../support/accessibility.ts";
import {
  button,
  card,
  dialog,
  expectFocused,
  expectShown,
  expectText,
  expectToast,
  field,
  heading,
  link,
  row,
} from "../support/browser.ts";
import { call } from "../support/classroom.ts";
import { closedExam, SKY, typed } from "../support/graded-exam.ts";
import { intercept } from "../support/intercept.ts";
import { addPerson, browseAs } from "../support/people.ts";

/** With `MARKED_ESSAYS=300` it is a large course, and prints its keys and waits. */
const ESSAYS = Number(process.env.MARKED_ESSAYS ?? 18);
const LATENCY_MS = 300;
/** From one answer to the next, for a grader who reads nothing. */
const PACE_MS = 250;
const CRITERIA = [
  { text: "Names scattering", points: 4 },
  { text: "Names the wavelength", points: 2.5 },
  { text: "Only restates the question", points: 0.25 },
];
const RAISED = 6.75;

type Exam = Awaited<ReturnType<typeof closedExam>>;

async function grader({ server, page, courseId, id }: Exam, name: string) {
  const person = addPerson(server, name);
  await call(page, "PUT", `/courses/${courseId}/staff`, { email: person.email, role: "grader" });
  return browseAs(server, person, `/marking/${id}`);
}

async function slowDown(page: Page) {
  const session = await page.context().newCDPSession(page);
  await session.send("Network.enable");
  const link = { offline: false, latency: LATENCY_MS, downloadThroughput: -1, uploadThroughput: -1 };
  await session.send("Network.emulateNetworkConditions", link);
}

/** The essay that waits in view, or null once nothing is left for this grader. `wasThere` if that took no waiting. */
function inView(page: Page, last: number | null) {
  return page.evaluate(async (last) => {
    const began = performance.now();
    for (let looks = 0; ; looks++) {
      const text = document.querySelector(".pile")?.textContent ?? "";
      const essay = Number(/Essay (\d+)\./.exec(text)?.[1] ?? last ?? -1);
      const timing = { wasThere: looks === 0, waitedMs: performance.now() - began };
      if (essay >= 0 && essay !== last && text.includes("Not graded yet")) return { essay, ...timing };
      if (/No answer is free|The rest are held|\b(\d+) of \1 graded|Go to one that waits/.test(text)) {
        const isOffered = text.includes("Go to one that waits");
        return { essay: null, isOffered, ...timing };
      }
      await new Promise((resolve) => setTimeout(resolve, 5));
    }
  }, last);
}

test(
  "three graders mark at once by keyboard, over a slow link, while a criterion's points change",
  async () => {
    const essays = Array.from({ length: ESSAYS }, (_, essay) => essay);
    const answers = Object.fromEntries(essays.map((essay) => [`Student ${essay}`, [typed(`Essay ${essay}.`)]]));
    const exam = await closedExam({ paper: [[{ ...SKY, criteria: CRITERIA }, 10]], answers });
    const { page: owner, id } = exam;
    const graders = await Promise.all(["Ana", "Ben", "Cho"].map((name) => grader(exam, name)));
    const { questions } = await call<{ questions: { id: number }[] }>(owner, "GET", `/evaluations/${id}/marking`);

    async function raiseFirstCriterion() {
      const address = `/evaluations/${id}/questions/${questions[0]?.id}/criteria`;
      const { criteria, revision } = await call<{ criteria: object[]; revision: number }>(owner, "GET", address);
      await call(owner, "PUT", address, { revision, criteria: criteria.with(0, { ...criteria[0], points: RAISED }) });
    }

    const seen: number[] = [];
    const markers: Page[] = [];
    const waits: { after: number; ms: number }[] = [];
    let [keys, change] = [0, Promise.resolve()];
    const ungraded = async () =>
      (await call<{ questions: { ungraded: number }[] }>(owner, "GET", `/evaluations/${id}/marking`)).questions[0]
        ?.ungraded;

    async function mark(page: Page) {
      const press = (key: string) => page.keyboard.press(key).then(() => keys++);
      let last: number | null = null;
      while (seen.length < ESSAYS) {
        const shown = await inView(page, last);
        if (shown.essay === null) {
          await page.waitForTimeout(PACE_MS);
          if (shown.isOffered && seen.length < ESSAYS) await press("ArrowDown");
          continue;
        }
        if (last !== null && !shown.wasThere) waits.push({ after: seen.length, ms: Math.round(shown.waitedMs) });
        expect(seen).not.toContain(shown.essay);
        last = shown.essay;
        markers.push(page);
        if (seen.push(last) === ESSAYS / 2) change = raiseFirstCriterion();
        await page.waitForTimeout(PACE_MS);
        await press(String((last % 3) + 1));
        await press("Enter");
      }
    }

    for (const page of graders) {
      await expectShown(link(page, "Start grading"));
      await slowDown(page);
    }
    const began = Date.now();
    await Promise.all(
      graders.map((page) =>
        link(page, "Start grading")
          .press("Enter")
          .then(() => mark(page)),
      ),
    );
    await change;
    await expect.poll(ungraded).toBe(0);
    const msPerAnswer = Math.round(((Date.now() - began) * graders.length) / ESSAYS);
    const shares = graders.map((page) => markers.filter((marker) => marker === page).length);
    if (process.env.MARKED_ESSAYS)
      console.log(JSON.stringify({ keysPerAnswer: keys / ESSAYS, msPerAnswer, shares, waits }));

    type Result = { name: string; outcome: { total: number } };
    const { students } = await call<{ students: Result[] }>(owner, "GET", `/evaluations/${id}/results`);
    const expected = essays.map((essay) => [`Student ${essay}`, [RAISED, 2.5, 0.25][essay % 3]]);
    expect(Object.fromEntries(students.map(({ name, outcome }) => [name, outcome.total]))).toEqual(
      Object.fromEntries(expected),
    );
    for (const page of graders) expect(await page.content()).not.toContain("Student ");
    const lastAtWork = markers.at(-1) ?? expect.unreachable("Nobody marked");
    const firstTrip = await lastAtWork.evaluate(
      () => performance.getEntriesByType("resource").find(({ name }) => name.endsWith("/next"))?.duration,
    );
    expect(firstTrip).toBeGreaterThan(LATENCY_MS * 0.9);
    await expectText(lastAtWork.locator(".tick-list"), String(RAISED));
    await expectAccessible(lastAtWork, "marking-criteria");
  },
  120_000 + ESSAYS * 2000,
);

test("a grader goes on with no reply from the server, goes back, and flags an answer that the owner settles", async () => {
  const answers = Object.fromEntries(["Amara", "Bruno", "Chiyo", "Dara"].map((name) => [name, [typed("Air.")]]));
  const exam = await closedExam({ paper: [[SKY, 10]], answers });
  const { page: owner, id } = exam;
  const ana = await grader(exam, "Ana");
  await owner.goto(`/evaluations/${id}/grading`);
  await button(owner, "Who grades question 1").click();
  await field(dialog(owner), "Ana (grader)").check();
  await expectAccessible(owner, "marking-give");
  await button(dialog(owner), "Save").click();
  await expectShown(owner.getByText("Given to Ana"));

  await expectShown(heading(ana, "4 answers to grade"));
  await expectAccessible(ana, "marking-questions");
  await link(ana, "Start grading").press("Enter");
  const points = field(ana, "Points, of 10");
  await expectFocused(points);

  // No reply comes until three answers are behind her.
  let letThrough = () => {};
  const isThrough = new Promise<void>((resolve) => (letThrough = resolve));
  await intercept(ana, /\/(next|grades\/\d+)$/, (route) => isThrough.then(() => route.continue()));
  await ana.keyboard.type("1\n2\n3\n");
  await expectShown(heading(ana, "Answer 4"));
  letThrough();
  await expectShown(ana.getByText("3 of 4 graded"));
  await ana.keyboard.press("ArrowUp");
  await ana.keyboard.press("ArrowUp");
  await expectShown(ana.getByText("2 of 10 points"));
  await ana.keyboard.type("2.5\n");
  await expectShown(heading(ana, "Answer 4"));

  async function given() {
    const { students } = await call<{ students: { points: number[] }[] }>(owner, "GET", `/evaluations/${id}/results`);
    return students.flatMap(({ points }) => points).sort();
  }
  await expect.poll(given).toEqual([1, 2.5, 3, null]);

  await ana.keyboard.press("!");
  await expectFocused(field(ana, "Note for the owner"));
  await ana.keyboard.type("Is one word enough?\n");
  await expectShown(ana.getByText("You flagged this answer."));
  await expectShown(ana.getByText("The rest are flagged for an owner."));
  await expectFocused(points);
  await expectAccessible(ana, "marking-flagged");

  await owner.reload();
  await expectText(card(owner, "1 flagged answer"), "Flagged by Ana");
  await expectAccessible(owner, "marking-flags");
  await link(owner, "Is one word enough?").click();
  await expectFocused(field(owner, "Points, of 10"));
  await owner.keyboard.type("4\n");
  await expectShown(owner.getByText("4 of 4 graded"));
  await button(owner, "Release results").click();
  await expectText(dialog(owner), "1 flag is still open");
  await expectAccessible(owner, "marking-release");
  await link(dialog(owner), "See the flags").click();
  await button(row(owner, "Is one word enough?"), "Settle").click();
  await button(dialog(owner), "Settle it").click();
  await expectToast(owner, "The flag is settled");
  await button(owner, "Release results").click();
  await expectToast(owner, "The results are released.");
  expect(await given()).toEqual([1, 2.5, 3, 4]);
});
