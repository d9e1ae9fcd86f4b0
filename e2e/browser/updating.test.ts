import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import { expectAccessible } from "../support/accessibility.ts";
import { button, card, dialog, expectGone, expectShown, expectText, field, link, row } from "../support/browser.ts";
import { call } from "../support/classroom.ts";
import { choice, expectToast, openPool, questionRows, SCRIPT, undo } from "../support/pools.ts";
import { inLobby } from "../support/sitting.ts";

const FIRST = [
  choice("Is the console web based?"),
  choice("Does light bend?", { explanation: "It refracts." }),
  choice("Is Gopher still in use?"),
];
const SECOND = [
  choice("Is the console web-based?"),
  choice("Does light bend?", { explanation: SCRIPT }),
  choice("Is ice cold?"),
];

async function previewNewer(page: Page, questions: object[]) {
  await button(page, "Import").click();
  await field(page, "Or paste them").fill(JSON.stringify(questions));
  await button(page, "Preview").click();
  await field(page, "This is a newer version of the whole quiz").check();
}

const prompts = async (page: Page, pool: number) => {
  const { items } = await call<{ items: { excerpt: string }[] }>(page, "GET", `/pools/${pool}/questions`);
  return items.map(({ excerpt }) => excerpt);
};

const explanation = async (page: Page) =>
  (await call<{ published: { explanation: string } }>(page, "GET", "/questions/2")).published.explanation;

test("a newer file is previewed with its differences, merged, and undone after a reload", async () => {
  const { page, id } = await openPool(FIRST);
  await call(page, "PATCH", "/questions/2", { explanation: "My own words." });
  await previewNewer(page, SECOND);

  await expectText(
    dialog(page),
    "1 question will be added. 1 question will be updated. 1 question will go to the trash.",
  );
  const changes = card(page, "The changes");
  expect(await row(changes, "console").locator("ins").innerText()).toMatch(/added:\s*-/);
  await expectText(row(changes, "Gopher"), "To the trash");
  expect(await row(changes, "light").locator("dd").allInnerTexts()).toEqual(["My own words.", SCRIPT]);
  await expectAccessible(page, "import-changes");

  await button(page, "Update the quiz").click();
  await expectToast(
    page,
    "Added 1 question. Updated 1 question. Moved 1 question to the trash. Kept your changes to 1",
  );
  await expectText(questionRows(page).first(), "web-based");
  expect(await explanation(page)).toBe("My own words.");

  await page.reload();
  await button(page, "Recent changes").click();
  await expectAccessible(page, "import-recent");
  await button(page, "Undo: An import added 1 question, updated 1 question and removed 1 question.").click();
  await expectToast(page, "That is undone.");
  expect(await prompts(page, id)).toEqual(FIRST.map(({ question }) => question));
});

test("the learner may let the file win, and a faulty file updates nothing", async () => {
  const { page } = await openPool(FIRST);
  await call(page, "PATCH", "/questions/2", { explanation: "My own words." });
  await previewNewer(page, [...SECOND, choice("Broken?", { answer: "Perhaps" })]);
  await expectText(dialog(page), "only from a file without faults");
  await expectGone(button(page, "Update the quiz"));
  await button(page, "Cancel").click();

  await previewNewer(page, SECOND);
  await field(page, "Overwrite my own changes too").check();
  await expectText(dialog(page), "2 questions will be updated.");
  await button(page, "Update the quiz").click();
  await expectToast(page, "Updated 2 questions.");
  expect(await explanation(page)).toBe(SCRIPT);
  await undo(page, "That is undone.");
  expect(await explanation(page)).toBe("My own words.");
});

test("a teacher publishes a deck again, and a student updates their copy", async () => {
  const { page, teacher, classroom, questionIds } = await inLobby();
  await call(teacher, "POST", `${classroom}/decks`, { name: "Revision", questionIds });
  const { poolId } = await call<{ poolId: number }>(page, "POST", "/me/decks/1");
  await call(teacher, "PATCH", `/questions/${questionIds[2]}`, { config: { prompt: "Is dry ice colder than ice?" } });

  await teacher.goto(classroom);
  await link(teacher, "Decks").click();
  await button(teacher, "Publish again: Revision").click();
  await field(teacher, "Why is the sky blue?").uncheck();
  await expectAccessible(teacher, "deck-publish-again");
  await button(teacher, "Publish 2 questions").click();
  await expectToast(teacher, "Published “Revision” again, with 2 questions.");

  await page.goto("/");
  const update = page.getByRole("button", { name: /^Update\s*: Revision/ });
  await expectShown(update);
  await expectAccessible(page, "deck-has-update");
  await update.click();
  await expectText(dialog(page), "1 question will be updated. 1 question will go to the trash.");
  await expectAccessible(page, "deck-update");
  await button(page, "Update my copy").click();
  await expectGone(update);
  expect(await prompts(page, poolId)).toEqual([expect.stringContaining("iron"), "Is dry ice colder than ice?"]);
  await undo(page, "That is undone.");
  await expectShown(update);
});
