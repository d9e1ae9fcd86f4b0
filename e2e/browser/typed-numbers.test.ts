import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import type { Locator, Page } from "playwright-core";
import { expect, test } from "vitest";
import { expectAccessible } from "../support/accessibility.ts";
import { button, expectFocused, expectGone, expectShown, expectText, field, heading } from "../support/browser.ts";
import { openHost } from "../support/card.ts";
import { call, classroomWith } from "../support/classroom.ts";
import { expectValue } from "../support/editor.ts";
import { intercept } from "../support/intercept.ts";
import { addPerson, browseAs } from "../support/people.ts";
import { addPool, signedInTeacher } from "../support/pools.ts";
import { openRun } from "../support/practice.ts";
import { start, storedIn } from "../support/sitting.ts";

const HALF_G = { type: "short", question: "What is half of g?", answers: [{ number: 4.905 }] };
const BLANKS = {
  type: "cloze",
  question: "Half of g is {{1}}, a tonne is {{2}} kg, and a thousand is written {{3}}.",
  blanks: [{ answers: [{ number: 4.905 }] }, { answers: [{ number: 1000 }] }, { answers: ["1,000"] }],
};
const DECIMALS = "4.905 (between 4 and 5)";

const asking = (scope: Page | Locator) => scope.getByRole("group", { name: /Which do you mean/ });
const number = (page: Page) => field(page, "Your answer, as a number");

test("practice asks which number is meant before Enter sends it, and each blank has its own meaning", async () => {
  const { page } = await signedInTeacher();
  await openRun(page, { poolId: await addPool(page, "Physics", [HALF_G, BLANKS]) });
  await number(page).fill("19/4");
  await expectText(page.locator("main"), "Read as 4.75");
  await number(page).fill("19+4");
  await expectText(page.locator("main"), "Not read as a number");
  await number(page).fill("4,905");
  await page.keyboard.press("Enter");
  await expectFocused(asking(page));
  await expectText(page.locator("main"), "Read as 4905");
  await expectAccessible(page, "short-two-readings");
  await page.keyboard.press("Tab");
  await expectFocused(button(page, DECIMALS));
  await page.keyboard.press("Enter");
  await expectFocused(number(page));
  await expectText(page.locator("main"), `Read as ${DECIMALS}`);
  await page.keyboard.press("Enter");
  await expectFocused(heading(page, "Right"));

  await page.keyboard.press("Enter");
  for (const [blank, text] of ["4,905", "1.000", "1,000"].entries()) await field(page, `Blank ${blank + 1}`).fill(text);
  await expect.poll(() => asking(page).count()).toBe(2);
  await expectAccessible(page, "cloze-two-readings");
  await button(page, DECIMALS).click();
  await button(page, "1000").click();
  await expectGone(asking(page));
  await button(page, "Check").click();
  await expectShown(heading(page, "Right"));
});

test("an exam saves a number while it asks about it, and asks with no server too", async () => {
  const { server, teacher, classroom, startEvaluation } = await classroomWith([HALF_G]);
  const sam = addPerson(server, "Sam");
  await call(teacher, "POST", `${classroom}/students`, { email: sam.email, name: "Sam" });
  const page = await browseAs(server, sam, `/exams/${(await startEvaluation({ durationS: 3600 })).id}`);
  const attempt = await start(page);
  await intercept(page, "**/read-number", (route) => route.abort("internetdisconnected"));
  await number(page).fill("4,905");
  await expectShown(asking(page));
  await expect.poll(() => storedIn(page, attempt)).toMatchObject([{ text: "4,905" }]);
  await page.reload();
  await button(page, "Hand in…").click();
  await expectShown(page.getByText("Say which number you mean"));
  await button(page, "Question 1").click();
  await button(page, DECIMALS).click();
  await expectValue(number(page), "4,9050");
  await expect.poll(() => storedIn(page, attempt)).toMatchObject([{ text: "4,9050" }]);
});

test("a mock exam names an open question about a number before it finishes, and Check stops at one", async () => {
  const { page } = await signedInTeacher();
  const poolId = await addPool(page, "Physics", [HALF_G]);
  await openRun(page, { poolId, feedback: "end" });
  await number(page).fill("4,905");
  await button(page, "Finish").click();
  await expectShown(page.getByText("Say which you mean in question 1."));

  await openRun(page, { poolId });
  await number(page).fill("4,905");
  await button(page, "Check").click();
  await expectFocused(asking(page));
});

test("the card asks which number is meant", async () => {
  const { server, card, show, expectAccessible } = await openHost();
  const file = join(server.folder, "physics.json");
  await writeFile(file, JSON.stringify({ quiz_name: "Physics", questions: [HALF_G, BLANKS] }));
  await server.quiz("questions", "load", file);
  await show({ action: "start", quiz_name: "physics", mode: "ordered" });
  await card.getByRole("textbox").fill("4,905");
  await button(card, "Check").click();
  await expectShown(asking(card));
  await expectAccessible("card-two-readings");
  await button(card, DECIMALS).click();
  await expectShown(heading(card, "Right"));

  await button(card, "Next question").click();
  for (const [blank, text] of ["4,905", "1.000", "1,000"].entries()) await field(card, `Blank ${blank + 1}`).fill(text);
  await button(card, "Check").click();
  await button(card, DECIMALS).click();
  await button(card, "1000").click();
  await expectShown(heading(card, "Right"));
});
