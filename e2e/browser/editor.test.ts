import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import { expectAccessible } from "../support/accessibility.ts";
import {
  button,
  card,
  dialog,
  expectFocused,
  expectGone,
  expectShown,
  expectText,
  expectToast,
  fetchIn,
  field,
  heading,
  link,
} from "../support/browser.ts";
import {
  addressIn,
  expectValue,
  fillIn,
  flashcard,
  openEditor,
  openQuestion,
  pickType,
  preview,
  publish,
  stored,
} from "../support/editor.ts";
import { addPerson, browseAs } from "../support/people.ts";

const question = (page: Page) => field(page, "Question").first();
const expectStatus = (page: Page, text: string) => expectText(card(page, "Saving"), text);

/** As a second editor would. */
async function changeElsewhere(page: Page, edit: object) {
  const { revision } = await stored(page);
  expect((await fetchIn(page, "PUT", `/app/api${addressIn(page)}`, { ...edit, revision })).status).toBe(200);
}

test("a refusal shows beside its field, which gets the focus, and goes once it is mended", async () => {
  const { page } = await openEditor();
  const alert = page.getByRole("alert");
  await fillIn(page, { Question: "Is it so?", "Choice 1": "Yes", "Choice 3": "No" });
  await expectText(preview(page), "Not ready to try or publish. Choice 2: Its text is empty.");
  await expectGone(alert);

  await button(page, "Publish").click();
  await expectFocused(field(page, "Choice 2"));
  await expectText(page.locator(".field", { has: field(page, "Choice 2") }), "Choice 2: Its text is empty.");
  await expectAccessible(page, "editor-problem");
  await button(page, "Remove choice 2").click();
  await expectText(page.getByRole("group", { name: "Choices" }).getByRole("alert"), "No choice is marked as right.");

  await pickType(page, "Short answer");
  await field(page, "Kind of answer 1").selectOption("number");
  await field(page, "Answer 1").fill("16,000");
  await expectText(alert, "This field needs a number.");
  await expectAccessible(page, "editor-problem-number");

  await pickType(page, "Multiple choice");
  await field(page, "A is right").check();
  await expectGone(alert);
  expect(await publish(page)).toMatchObject({ prompt: "Is it so?", choices: [{ text: "Yes" }, { text: "No" }] });
});

test("a category and tags are saved, and carry over to the next question", async () => {
  const { page } = await openEditor();
  await pickType(page, "Open answer");
  await question(page).fill("What is a cell?");
  await button(page, "New category").click();
  await field(dialog(page), "Name").fill("Biology");
  await button(page, "Create category").click();
  await expectGone(dialog(page));
  await field(page, "Tags").pressSequentially("easy, wrong\nweek 1");
  await button(page, "Remove the tag wrong").click();
  await publish(page);
  const filing = { categoryId: Number(await field(page, "Category").inputValue()), tags: ["easy", "week 1"] };
  expect(await stored(page)).toMatchObject(filing);
  await expectAccessible(page, "editor-published");

  await link(page, "New question").click();
  await expectShown(heading(page, "New question"));
  await question(page).fill("What is a cell?");
  await button(page, "Publish").click();
  await expectText(page.getByRole("alert"), "An identical question already exists");
  await expectAccessible(page, "editor-duplicate");
  await question(page).fill("What is a gene?");
  await page.keyboard.press("Control+Enter");
  await page.waitForURL(/questions\/\d+$/);
  expect(await stored(page)).toMatchObject({ ...filing, published: flashcard("What is a gene?") });
});

test("an unfinished question is saved as a draft, and the typing goes on", async () => {
  const { page } = await openEditor();
  await question(page).fill("Half a");
  await page.keyboard.press("Control+s");
  await expectShown(heading(page, "Edit question"));
  await expectStatus(page, "Saved as a draft");
  expect(await stored(page)).toMatchObject({ version: 0, draft: { config: { prompt: "Half a" } } });
  await page.keyboard.type(" thought");
  await expectValue(question(page), "Half a thought");
});

test("leaving saves a draft, a reload keeps the text, and a discarded draft can be had back", async () => {
  const { page, pool } = await openEditor();
  await openQuestion(page, pool, flashcard("Published"));
  await question(page).click();
  await question(page).fill("Typed before a reload");
  const asked = page.waitForEvent("dialog").then((warning) => warning.accept().then(() => warning.type()));
  await page.reload();
  expect(await asked).toBe("beforeunload");
  await expectValue(question(page), "Typed before a reload");
  await expectStatus(page, "Unsaved changes");

  await link(page, "Quizhall").click();
  await expectToast(page, "Your changes are saved as a draft.");
  await page.goBack();
  await expectStatus(page, "Saved as a draft");
  expect(await stored(page)).toMatchObject({
    published: flashcard("Published"),
    draft: flashcard("Typed before a reload"),
  });

  await button(page, "Discard draft").click();
  await expectValue(question(page), "Published");
  expect((await stored(page)).draft).toBe(null);
  await button(page, "Undo").click();
  await expectValue(question(page), "Typed before a reload");
  await expectStatus(page, "Saved as a draft");
});

test("a conflict shows their text beside mine, and neither is lost unasked", async () => {
  const { page, pool } = await openEditor();
  await openQuestion(page, pool, flashcard("First"));
  await question(page).fill("Mine");
  await changeElsewhere(page, { ...flashcard("Theirs"), tags: ["their tag"] });
  await button(page, "Publish").click();

  const conflict = card(page, "Edit conflict");
  await expectFocused(heading(conflict, "Someone else has changed this question"));
  await expectValue(question(page), "Mine");
  await conflict.getByText("Show theirs").click();
  await expectValue(field(conflict, "Question"), "Theirs");
  await expectAccessible(page, "editor-conflict");

  await button(page, "Keep mine").click();
  expect(await publish(page, 3)).toEqual({ prompt: "Mine" });
  expect((await stored(page)).tags).toEqual(["their tag"]);

  await question(page).fill("Mine again");
  await changeElsewhere(page, { ...flashcard("Their draft"), publish: false });
  await link(page, "Quizhall").click();
  await expectToast(page, "Your changes could not be saved.");
  await page.goBack();
  await button(page, "Take theirs").click();
  await expectValue(question(page), "Their draft");
  await button(page, "Undo").click();
  await expectValue(question(page), "Mine again");
});

test("an earlier version is viewed, tried and restored", async () => {
  const { page, pool } = await openEditor();
  await openQuestion(page, pool, { type: "short", config: { prompt: "First", answers: [{ text: "one" }] } });
  await fillIn(page, { Question: "Second", "Answer 1": "two" });
  await publish(page, 2);

  await button(page, "History").click();
  await expectText(dialog(page), "Ada changed the question and answers");
  await dialog(page).getByText("Version 1").click();
  await expectValue(field(dialog(page), "Answer 1"), "one");
  await expectAccessible(page, "editor-history");
  await page.getByRole("tab", { name: "As learners see it" }).click();
  await field(dialog(page), "Your answer").fill("One");
  await button(dialog(page), "Check answer").click();
  await expectText(dialog(page), "earns 100%");

  await button(page, "Restore version 1").click();
  await expectToast(page, "Version 1 is published again, as version 3.");
  await expectValue(question(page), "First");
  await expectStatus(page, "Published");

  await question(page).fill("A draft");
  await button(page, "Save draft").click();
  await expectStatus(page, "Saved as a draft");
  await button(page, "History").click();
  await dialog(page).getByText("Version 2").click();
  await button(page, "Restore version 2").click();
  await expectShown(page.getByText("Version 4 was published after this draft was saved"));
  await expectValue(question(page), "A draft");
  await expectAccessible(page, "editor-draft-behind");
});

test("a deletion is undone with the unsaved text, and a question that another deleted is saved anew", async () => {
  const { page, pool } = await openEditor();
  await openQuestion(page, pool, flashcard("Doomed"));
  const address = addressIn(page);
  await question(page).fill("Doomed, and changed");
  await button(page, "Delete").click();
  await page.waitForURL(pool);
  expect((await fetchIn(page, "GET", `/app/api${address}`)).status).toBe(404);
  await button(page, "Undo").click();
  await expectValue(question(page), "Doomed, and changed");
  await publish(page, 2);

  await fetchIn(page, "DELETE", `/app/api${address}`);
  await button(page, "Publish").click();
  await button(page, "Save as a new question").click();
  await expect.poll(() => addressIn(page)).not.toBe(address);
  expect(await stored(page)).toMatchObject({ draft: flashcard("Doomed, and changed") });
});

test("a reader sees and tries a question, and can change nothing", async () => {
  const { server, page, pool } = await openEditor();
  const choices = [{ text: "Oxygen" }, { text: "Nitrogen", correct: true, feedback: "Four fifths of it." }];
  await openQuestion(page, pool, {
    type: "mcq",
    config: { prompt: "What is most of the air?", choices },
    tags: ["air"],
  });
  const ben = addPerson(server, "Ben", "teacher");
  await fetchIn(page, "PUT", `/app/api${pool}/members`, { email: ben.email, role: "reader" });

  const reader = await browseAs(server, ben, addressIn(page));
  await expectValue(field(reader, "Choice 2"), "Nitrogen");
  await preview(reader).getByRole("radio", { name: "Nitrogen" }).check();
  await button(reader, "Check answer").click();
  await expectText(preview(reader), "earns 100%");
  expect(await reader.locator("main").getByRole("button").allInnerTexts()).toEqual([
    "Ask as a poll",
    "History",
    "Try again",
  ]);
  expect(await reader.locator("main :is(input, textarea, select):enabled").count()).toBe(0);
  await expectAccessible(reader, "editor-reader");

  for (const path of [`${pool}/questions/new`, `${pool}/questions/999`, "/pools/999/questions/1"]) {
    await reader.goto(path);
    await expectShown(heading(reader, "Page not found"));
  }
});
