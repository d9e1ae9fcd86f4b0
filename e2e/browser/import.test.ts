import { truncate, writeFile } from "node:fs/promises";
import { join } from "node:path";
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
  fetchIn,
  field,
  heading,
  link,
  row,
} from "../support/browser.ts";
import { choice, expectTally, expectToast, openPool, SCIENCE, SCRIPT, signedInTeacher } from "../support/pools.ts";

const RIVERS = `quiz_name: Rivers
questions:
  - question: Which river flows through Cairo?
    choices: [The Niger, The Nile, The Congo]
    answer: The Nile
    category: Africa
  - question: Which river flows through Vienna?
    choices: [The Rhine, The Elbe]
    answer: The Danube
  - type: short
    question: Name the river of Rome.
    answers: [Tiber]
    seconds: 20
`;

async function pick(page: Page, name: string, text: string) {
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), button(page, "Import").click()]);
  await chooser.setFiles({ name, mimeType: "application/octet-stream", buffer: Buffer.from(text) });
}

/** Holds files over the page, and gives the function that lets go of them. */
async function hold(page: Page, files: Record<string, string>) {
  await expectShown(button(page, "Import"));
  const dataTransfer = await page.evaluateHandle((files) => {
    const held = new DataTransfer();
    for (const [name, text] of Object.entries(files)) held.items.add(new File([text], name));
    return held;
  }, files);
  // The page begins to listen a moment after it is drawn, and a real drag enters one element after another.
  const enter = async () => {
    await page.dispatchEvent("main", "dragenter", { dataTransfer });
    return page.getByText("Drop the file to import it").isVisible();
  };
  await expect.poll(enter).toBe(true);
  return () => page.dispatchEvent("main", "drop", { dataTransfer });
}

test("a dropped file is previewed with its keys and problems, and nothing is written until it is confirmed", async () => {
  const { page } = await signedInTeacher();
  const drop = await hold(page, { "rivers.yaml": RIVERS });
  await expectAccessible(page, "import-drop");
  await drop();

  await expectText(dialog(page), "2 questions will go into a new quiz. 1 question with a fault will be left out.");
  expect(await card(page, "Left out").getByRole("listitem").innerText()).toMatch(/line 7\s.*Danube/s);
  expect(await card(page, "Warnings").getByRole("listitem").innerText()).toMatch(/line 13\s.*seconds/s);
  expect(await row(page, "Cairo").innerText()).toMatch(/Right:\s+The Nile/);
  expect(await row(page, "Rome").innerText()).toMatch(/Right:\s+Tiber/);
  expect((await fetchIn(page, "GET", "/app/api/pools")).body).toEqual([]);
  await expectAccessible(page, "import-preview");

  await button(page, "Import 2 questions").click();
  await expectFocused(heading(page, "Rivers"));
  await expectTally(page, "2 questions");
  await expectToast(page, "Imported 2 questions. Left out 1 question with a fault.");
});

test("a file goes into the open quiz, without what that has already", async () => {
  const { page } = await openPool();
  await pick(page, "same.json", JSON.stringify(SCIENCE));
  await expectText(dialog(page), "There is nothing new to import. 5 duplicates will be skipped.");
  await expectText(dialog(page), "It is a duplicate of question 1.");
  await expectGone(dialog(page).getByRole("button", { name: "Import" }));
  await button(page, "Cancel").click();
  await expectFocused(button(page, "Import"));

  await pick(page, "same.json", JSON.stringify([...SCIENCE, choice("Is neon a gas?")]));
  await expectText(dialog(page), "1 question will go into “Science”.");
  await button(page, "Import 1 question").click();
  await expectTally(page, "6 questions");
  await expectGone(dialog(page));
});

test("a file that names one of one's quizzes says so, and can make a new one instead", async () => {
  const { page } = await openPool();
  await link(page, "Quizzes").click();
  await expectShown(link(page, "Science"));
  await pick(page, "science.json", JSON.stringify([SCIENCE[0], choice("Is neon a gas?")]));
  await expectText(dialog(page), "1 question will go into “Science”.");
  await expectAccessible(page, "import-namesake");
  await field(page, "Into").selectOption("A new quiz");
  await button(page, "Import 2 questions").click();
  await expectTally(page, "2 questions");

  await link(page, "Quizzes").click();
  await expectText(row(page, "science-2"), "2 questions");
  await expectShown(row(page, "5 questions"));
});

test("a file whose format is not recognised is read in the one that is chosen", async () => {
  const { page } = await signedInTeacher();
  await pick(
    page,
    "notes",
    "about: tides\nquiz_name: Tides\n? questions\n: - {question: Two a day, choices: [a, b], answer: a}",
  );
  await expectText(dialog(page).getByRole("alert"), "not recognised");
  await expectAccessible(page, "import-unrecognised");
  await field(page, "Format").selectOption("YAML or JSON");
  await button(page, "Import 1 question").click();
  await expectShown(heading(page, "Tides"));
});

test("markup in a file's name, questions and problems stays text", async () => {
  const { page } = await signedInTeacher();
  const good = choice(SCRIPT, { format: "markdown", category: SCRIPT, "<script>": 1 });
  await pick(page, "<script>.json", JSON.stringify([good, choice("Which?", { answer: "<script>" })]));
  await expectShown(heading(page, "Import “<script>.json”"));
  for (const part of ["Left out", "Warnings", "The questions"]) await expectText(card(page, part), "<script>");
  expect(await dialog(page).locator("script, img").count()).toBe(0);
});

test("a file of nothing but faults lists them a part at a time, and cannot be imported", async () => {
  const { page } = await signedInTeacher();
  const faulty = Array.from({ length: 3000 }, (_, index) => choice(`Question ${index}`, { answer: "Perhaps" }));
  await pick(page, "faulty.json", JSON.stringify(faulty, null, 1));
  await expectText(dialog(page).getByRole("alert"), "nothing to import");
  await expectAccessible(page, "import-faulty");
  await button(page, "Show 200 more of 2,995").click();
  expect(await card(page, "Left out").getByRole("listitem").count()).toBe(205);
  await expectGone(dialog(page).getByRole("button", { name: "Import" }));
});

test("two files at once, or one past the limit, are refused in words", async () => {
  const { server, page } = await signedInTeacher();
  await (await hold(page, { "a.yaml": RIVERS, "b.yaml": RIVERS }))();
  await expectToast(page, "one file at a time");

  const huge = join(server.folder, "huge.yaml");
  await writeFile(huge, "");
  await truncate(huge, 64 * 2 ** 20 + 1);
  await page.locator("input[type=file]").setInputFiles(huge);
  await expectToast(page, "the limit of 64 MiB");
  await expectGone(dialog(page));
});

test("a large import shows how far it is, and finishes even if its dialog is hidden", async () => {
  const { page } = await signedInTeacher();
  const questions = Array.from({ length: 2000 }, (_, index) => choice(`Is ${index} a lucky number?`));
  await pick(page, "numbers.json", JSON.stringify(questions));
  await expectShown(button(page, "Import 2,000 questions"));

  // The import is held, and its progress given, so that the test does not race the server.
  let release = () => {};
  const released = new Promise<void>((resolve) => {
    release = resolve;
  });
  await page.route(/\/app\/api\/imports/, (route) =>
    route.request().method() === "GET"
      ? route.fulfill({ json: [{ written: 500, total: 2000 }] })
      : released.then(() => route.continue()),
  );
  await button(page, "Import 2,000 questions").click();
  expect(await field(page, "Imported 500 of 2,000 questions…").getAttribute("value")).toBe("0.25");
  await expectAccessible(page, "import-progress");

  await button(page, "Hide").click();
  release();
  await expectToast(page, "Imported 2,000 questions.");
  await expectText(row(page, "Numbers"), "2,000 questions");
});
