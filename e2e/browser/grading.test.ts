import type { Page, Response } from "playwright-core";
import { expect, test } from "vitest";
import { expectAccessible } from "../support/accessibility.ts";
import {
  button,
  card,
  expectFocused,
  expectGone,
  expectShown,
  expectText,
  field,
  heading,
  link,
} from "../support/browser.ts";
import { call } from "../support/classroom.ts";
import { cellsOf, closedExam, IRON, SKY, typed } from "../support/graded-exam.ts";
import { intercept } from "../support/intercept.ts";
import { addPerson, browseAs } from "../support/people.ts";
import { SCRIPT } from "../support/pools.ts";

const points = (page: Page) => field(page, "Points, of 2");
const expectAnswer = (page: Page, place: string) => expectShown(heading(page, `Answer ${place}`));

async function keys(page: Page, ...pressed: string[]) {
  for (const key of pressed) await page.keyboard.press(key);
}

test("open answers are graded by keyboard alone, without names, reusing a comment", async () => {
  const essay = [typed(`The air scatters light.\n${SCRIPT}`)];
  const answers = { Amara: essay, Bruno: essay, Chiyo: essay };
  const { page, id } = await closedExam({ paper: [[SKY, 2]], answers });
  await page.goto(`/evaluations/${id}/grading`);
  await expectShown(heading(page, "3 answers to grade"));
  await expectAccessible(page, "grading-tasks");
  await link(page, "Start grading").press("Enter");

  await expectFocused(points(page));
  await expectText(card(page, "What to look for"), SKY.rubric);
  await expectText(card(page, "What to look for"), SKY.reference);
  await expectText(page.locator("main"), SCRIPT);
  expect(await page.content()).not.toMatch(/Amara|Bruno|Chiyo/);

  // The way back to a skipped answer stays open once the server has heard of the skip.
  const isSkip = (reply: Response) =>
    reply.url().endsWith("/next") && reply.request().postDataJSON().skipped.length > 0;
  await Promise.all([page.waitForResponse(isSkip), keys(page, "Enter")]);
  await expectAnswer(page, "2 of 3");
  await expectAccessible(page, "grading-pile");
  await keys(page, "ArrowUp");
  await expectAnswer(page, "1 of 3");
  await keys(page, "3", "Enter");
  await expectShown(page.getByText("Give from 0 to 2 points."));
  await keys(page, "Backspace", "1", ",", "5", "Tab");
  await page.keyboard.type(`Which waves? ${SCRIPT}`);
  await keys(page, "Control+Enter");
  await expectAnswer(page, "2 of 3");

  await keys(page, "a");
  expect(await points(page).inputValue()).toBe("1.5");
  await expectAccessible(page, "grading-reused");
  await keys(page, "ArrowDown", "2", "Enter");
  await expectAnswer(page, "2 of 3");
  await expectShown(page.getByText("2 of 3 graded"));
  await page.reload();
  await expectFocused(points(page));
  expect(await field(page, "Comment").inputValue()).toBe(`Which waves? ${SCRIPT}`);
  await keys(page, "Enter");

  await expectShown(page.getByText("3 of 3 graded"));
  await link(page, "See the results").press("Enter");
  const totals = async () => (await cellsOf(page, "Results")).map(([, total]) => total).sort();
  await expect.poll(totals).toEqual(["1.5", "1.5", "2"]);
});

test("the second of two graders sees the first one's grade, and keeps their own text", async () => {
  const { server, page, id, courseId } = await closedExam({ paper: [[SKY, 2]], answers: { Amara: [typed("Air.")] } });
  const omar = addPerson(server, "Omar", "teacher");
  await call(page, "PUT", `/courses/${courseId}/staff`, { email: omar.email, role: "assistant" });
  const other = await browseAs(server, omar, `/evaluations/${id}/grading`);
  await page.goto(`/evaluations/${id}/grading`);
  for (const [grader, given, comment] of [[page, "1", "Half of it"] as const, [other, "0", "Too short"] as const]) {
    await link(grader, "Start grading").click();
    if (grader === other) await button(other, "Look at one anyway").click();
    await points(grader).fill(given);
    await field(grader, "Comment").fill(comment);
  }
  await points(other).press("Enter");
  await expectShown(other.getByText("1 of 1 graded"));

  await points(page).press("Enter");
  await expectText(page.getByRole("alert"), "Omar has just given this 0 points.");
  await expectText(page.getByRole("alert"), "Too short");
  await points(page).press("Enter");
  await expectAccessible(page, "grading-conflict");
  await button(page, "Keep theirs").click();
  expect(await field(page, "Comment").inputValue()).toBe("Too short");
  await button(page, "Undo").click();
  expect(await field(page, "Comment").inputValue()).toBe("Half of it");

  await button(page, "Save mine").click();
  await expectShown(page.getByText("1 of 2 points"));
  await page.getByText("History").click();
  await expect
    .poll(() => page.locator("details li").allInnerTexts())
    .toEqual([
      expect.stringMatching(/^Tara gave 1 point.*Half of it$/s),
      expect.stringMatching(/^Omar gave 0 points.*Too short$/s),
    ]);

  await call(page, "POST", `/evaluations/${id}/release`);
  await other.reload();
  await expectShown(other.getByText("Half of it"));
  await expectGone(points(other));
  await expectGone(button(other, "Regrade question 1"));
});

test("an override in a script needs a comment, and its history stays when it is taken back", async () => {
  const answers = { [SCRIPT]: [typed("Ferrum")], Zeno: [typed("Fe")] };
  const { page, id } = await closedExam({ paper: [[IRON, 2]], answers });
  await page.goto(`/evaluations/${id}/results`);
  await link(page, SCRIPT).click();
  await expectShown(heading(page, SCRIPT));

  await button(page, "Change the points").press("Enter");
  await keys(page, "1", "Enter");
  await expectShown(page.getByText("Say why the key's points are overridden."));
  await expectFocused(field(page, "Comment"));
  await page.keyboard.type("The Latin name");
  await expectAccessible(page, "script-override");
  await keys(page, "Control+Enter");
  await expectFocused(button(page, "Change the points"));
  await expectShown(page.getByText("Overridden", { exact: true }));
  await expectShown(page.getByText("Pass", { exact: true }));

  await keys(page, "Enter");
  await button(page, "Use the key’s points").click();
  await expectShown(page.getByText("Fail", { exact: true }));
  await page.getByText("History").click();
  await expectText(page.locator("details"), "The Latin name");
  await expectAccessible(page, "script");
  await link(page, "Next student").click();
  await expectShown(heading(page, "Zeno"));
});

async function essays(count: number) {
  const answers = Object.fromEntries(
    ["Amara", "Bruno", "Chiyo"].slice(0, count).map((name) => [name, [typed("Air.")]]),
  );
  const { page, id } = await closedExam({ paper: [[SKY, 10]], answers });
  const { questions } = await call<{ questions: { id: number }[] }>(page, "GET", `/evaluations/${id}/results`);
  const pile = () =>
    call<{ answers: { attemptId: number; points: number | null }[] }>(
      page,
      "GET",
      `/evaluations/${id}/questions/${questions[0]?.id}/answers`,
    );
  const first = (await pile()).answers[0]?.attemptId;
  await page.goto(`/evaluations/${id}/grading?question=${questions[0]?.id}`);
  await expectFocused(field(page, "Points, of 10"));
  return {
    page,
    given: async () => (await pile()).answers.map(({ points }) => points),
    colleagueGives: (points: number) =>
      call(page, "PUT", `/attempts/${first}/grades/${questions[0]?.id}`, { points, revision: 0 }),
  };
}

test("keys that are typed ahead of the saves all reach their own answers", async () => {
  const { page, given } = await essays(3);
  const held: (() => Promise<void>)[] = [];
  await intercept(page, /\/grades\/\d+$/, (route) => void held.push(() => route.continue()));
  // The last answer stays in view, and is given other points while its first are on their way.
  await page.keyboard.type("2\n1.5\n3\n4.25\n");
  await expect.poll(() => held.length).toBe(3);
  for (const release of held.toReversed()) await release();
  await expect.poll(() => held.length).toBe(4);
  await held[3]?.();
  await expect.poll(given).toEqual([2, 1.5, 4.25]);
  await expectShown(page.getByText("4.25 of 10 points"));
  await expectGone(page.getByRole("alert"));
});

test.each([true, false])("points typed over a colleague's new ones ask first (the page knew: %s)", async (knew) => {
  const { page, given, colleagueGives } = await essays(2);
  await colleagueGives(1);
  if (knew) {
    await page.evaluate(() => dispatchEvent(new Event("visibilitychange")));
    await expectShown(page.getByText("1 of 10 points"));
  }
  await page.keyboard.type("0\n");
  await expectText(page.getByRole("alert"), "has just given this 1 point.");
  expect([await field(page, "Points, of 10").inputValue(), await given()]).toEqual(["0", [1, null]]);
  await button(page, "Save mine").click();
  await expect.poll(given).toEqual([0, null]);
});

test("points whose save fails after the grader has gone on are kept, and named", async () => {
  const { page, given } = await essays(2);
  await intercept(page, /\/grades\/\d+$/, (route) => route.abort("internetdisconnected"), { times: 1 });
  await page.keyboard.type("7\n");
  await expectShown(page.getByText("Your points for answer 1 are not saved."));
  await expectAccessible(page, "grading-unsaved");
  await button(page, "Go to it").click();
  await page.keyboard.press("Enter");
  await expect.poll(given).toEqual([7, null]);
});
