import type { Page } from "playwright-core";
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
  fetchIn,
  field,
  link,
} from "../support/browser.ts";
import {
  addressIn,
  expectValue,
  flashcard,
  openEditor,
  openQuestion,
  pickType,
  publish,
  stored,
} from "../support/editor.ts";

const question = (page: Page) => field(page, "Question").first();

async function listed(page: Page, pool: string) {
  const { items } = (await fetchIn(page, "GET", `/app/api${pool}/questions`)).body;
  return (items as { version: number; hasDraft: boolean }[]).map(({ version, hasDraft }) => ({ version, hasDraft }));
}

/** The server gets the save, and the page never hears of that. */
async function publishUnheard(page: Page) {
  const address = /\/api\/pools\/\d+\/questions(\/\d+)?$/;
  await page.route(address, (route) => route.fetch().then(() => route.abort("internetdisconnected")), { times: 1 });
  await button(page, "Publish").click();
  await expectShown(card(page, "Saving").getByRole("alert"));
}

async function reload(page: Page) {
  page.once("dialog", (warning) => warning.accept());
  await page.reload();
}

test("losing the reply to a first Publish gives one question, whatever the author does next", async () => {
  const { page, pool } = await openEditor();
  await pickType(page, "Open answer");
  await question(page).fill("Left at once");
  await publishUnheard(page);
  await link(page, "Science").click();
  await expectToast(page, "Your changes are saved.");

  await page.goto(`${pool}/questions/new?type=open`);
  await question(page).fill("Tried again");
  await publishUnheard(page);
  await reload(page);
  await publish(page);

  await question(page).fill("Reworded");
  await publishUnheard(page);
  await publish(page, 2);
  expect(await listed(page, pool)).toEqual([
    { version: 1, hasDraft: false },
    { version: 2, hasDraft: false },
  ]);
});

test("a question that a colleague changed after its unheard first Publish is a conflict", async () => {
  const { page, pool } = await openEditor();
  await pickType(page, "Open answer");
  await question(page).fill("Mine");
  await publishUnheard(page);
  await fetchIn(page, "PATCH", "/app/api/questions/1", { config: { prompt: "Theirs" } });
  await button(page, "Publish").click();
  await page.getByText("Show what yours would change").click();
  await expectText(card(page, "Edit conflict").locator("del"), "Theirs");
  await button(page, "Keep mine").click();
  await publish(page, 3);
  expect(await listed(page, pool)).toHaveLength(1);
});

test("publishing into a category that was just deleted asks for another, and makes no second question", async () => {
  const { page, pool } = await openEditor();
  const { body: gone } = await fetchIn(page, "POST", `/app/api${pool}/categories`, { name: "Gone" });
  await openQuestion(page, pool, flashcard("First"));
  await question(page).fill("Second");
  await field(page, "Category").selectOption("Gone");
  await fetchIn(page, "DELETE", `/app/api${pool}/categories/${gone.id}`);
  await button(page, "Publish").click();
  await expectText(page.getByRole("alert"), "restore it from the trash or choose another");
  await expectGone(button(page, "Save as a new question"));
  await field(page, "Category").selectOption("None");
  await publish(page, 2);
  expect(await listed(page, pool)).toHaveLength(1);
});

test("discarded text and a discarded draft can both be had back after a reload", async () => {
  const { page, pool } = await openEditor();
  await openQuestion(page, pool, flashcard("Published"));
  const address = addressIn(page);
  await question(page).fill("An hour of work");
  await button(page, "Discard changes").click();
  await expectValue(question(page), "Published");
  await page.reload();
  await expectShown(button(page, "Bring back my text"));
  await expectAccessible(page, "editor-discarded");
  await button(page, "Bring back my text").click();
  await button(page, "Save draft").click();
  await expectToast(page, "Draft saved.");

  await button(page, "Discard draft").click();
  await expectToast(page, "The draft is in the trash.");
  await page.goto("/trash");
  await button(page, "Restore An hour of work").click();
  await expectToast(page, "The draft is back.");
  await page.goto(address);
  expect(await stored(page)).toMatchObject({ draft: flashcard("An hour of work") });
});

test("a broken formula is warned of until it is mended, and the history shows what differs", async () => {
  const { page, pool } = await openEditor();
  await openQuestion(page, pool, { ...flashcard("Halve it"), format: "markdown" });
  await question(page).fill("Take $\\frac{1}{2$ of it");
  await publish(page, 2);
  const warning = page.getByRole("main").getByText("A { is never closed.");
  await expectShown(warning);
  await expectAccessible(page, "editor-warning");
  await question(page).fill("Take $\\frac{1}{2}$ of it");
  await publish(page, 3);
  await expectGone(warning);

  await button(page, "History").click();
  await page.getByText("Show what differs").click();
  await expect.poll(() => dialog(page).locator("ins").allTextContents()).toEqual([" added: }"]);
  await field(dialog(page), "From").selectOption("Version 1");
  await expectText(dialog(page).locator("del"), "Halve");
  await expectAccessible(page, "editor-comparison");
});
