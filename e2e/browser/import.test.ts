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
  snippet,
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

async function pick(page: Page, name: string, text: string | Buffer) {
  await button(page, "Import").click();
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), button(page, "Choose a file").click()]);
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
  await expectText(dialog(page).getByRole("alert"), "No questions were recognised");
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

const indexed = (...keys: number[]) =>
  `Question,Option A,Option B,Option C,Option D,Correct index\n${keys.map((key, row) => `Sky ${row}?,red,blue,green,grey,${key}`).join("\n")}`;

const expectRight = (page: Page, question: string, answer: string) =>
  expect.poll(() => row(dialog(page), question).innerText()).toMatch(new RegExp(`Right:\\s+${answer}`));

async function storedAnswers(page: Page, quiz: string) {
  const { body } = await fetchIn(page, "GET", `/api/v1/quizzes/${quiz}/questions`);
  return JSON.stringify((body as { answer: string }[]).map(({ answer }) => answer));
}

test("keys that could count either way are asked about, and the answers that result are shown", async () => {
  const { page } = await signedInTeacher();
  await pick(page, "sky.csv", indexed(1, 2));
  await expectText(dialog(page), "This file gives its right answers as numbers. What do they mean?");
  expect(await dialog(page).getByRole("radio", { checked: true }).count()).toBe(0);
  await expectGone(dialog(page).getByRole("button", { name: "Import" }));
  await expectAccessible(page, "import-keys-asked");

  await field(page, "1 is the first choice").check();
  await expectRight(page, "Sky 0?", "red");
  await page.keyboard.press("ArrowDown");
  await expectRight(page, "Sky 0?", "blue");
  await expectFocused(field(page, "0 is the first choice"));
  await expectAccessible(page, "import-keys-answered");
  await button(page, "Import 2 questions").click();
  await expectTally(page, "2 questions");
  expect(await storedAnswers(page, "sky")).toMatch(/blue.*green/);
});

test("how the keys were counted is shown and can be changed", async () => {
  const { page } = await signedInTeacher();
  await pick(page, "sky.csv", indexed(1, 2).replace("Correct index", "Correct answer"));
  await expectRight(page, "Sky 0?", "red");
  expect(await field(page, "Answers given as numbers").inputValue()).toBe("from-1");
  await expectAccessible(page, "import-keys");
  await field(page, "Answers given as numbers").selectOption("0 is the first choice");
  await expectRight(page, "Sky 0?", "blue");
  await button(page, "Import 2 questions").click();
  await expectTally(page, "2 questions");
  expect(await storedAnswers(page, "sky")).toMatch(/blue.*green/);
});

test("a guessed encoding shows its letters, wherever in the file they are, and can be changed", async () => {
  const { page } = await signedInTeacher();
  const questions = [
    ...Array.from({ length: 25 }, (_, index) => choice(`Is ${index} odd?`)),
    choice("Is \xd3\xea wet?"),
  ];
  await pick(page, "rain.json", Buffer.from(JSON.stringify(questions), "latin1"));
  await expectText(dialog(page), "The encoding is a guess.");
  await expectAccessible(page, "import-encoding");
  await field(page, "Encoding").selectOption("Chinese, simplified (GBK)");
  await expectText(dialog(page), "雨");
  await button(page, "Import 26 questions").click();
  await expectShown(row(page, "Is 雨 wet?"));
});

test("pasted text is previewed, can be edited, and is imported", async () => {
  const { page } = await openPool();
  const text = "Which river flows through Cairo?\nA. The Niger\nB. The Nile\nANSWER: A";
  await button(page, "Import").click();
  await expectFocused(button(page, "Choose a file"));
  await expectAccessible(page, "import-source");
  await field(page, "Or paste them").fill(text);
  await button(page, "Preview").click();
  await expectRight(page, "Cairo", "The Niger");
  expect(await dialog(page).getByRole("combobox").count()).toBe(1);
  await expectGone(page.getByText("Have an assistant convert it"));
  await expectAccessible(page, "import-pasted");

  await button(page, "Edit the text").click();
  expect(await field(page, "Or paste them").inputValue()).toBe(text);
  await field(page, "Or paste them").fill(text.replace("ANSWER: A", "ANSWER: B"));
  await button(page, "Preview").click();
  await expectRight(page, "Cairo", "The Nile");
  await button(page, "Import 1 question").click();
  await expectTally(page, "6 questions");
  await expectFocused(button(page, "Import"));
});

test("each text that is pasted on the home page makes a quiz of its own", async () => {
  const { page } = await openPool();
  for (const title of ["Pasted Questions", "Pasted Questions 2"]) {
    await page.goto("/");
    await button(page, "Import").click();
    await field(page, "Or paste them").fill(`${title}?\nA. No\nB. Yes\nAnswer: B`);
    await button(page, "Preview").click();
    await button(page, "Import 1 question").click();
    await expectShown(heading(page, title));
  }
});

test("a file that nothing reads is named for what it is, with the way to have an assistant convert it", async () => {
  const { page } = await openPool();
  await pick(page, "exam.pdf", "%PDF-1.7");
  await expectText(dialog(page).getByRole("alert"), "This is a PDF.");
  expect(await snippet(page, "Request")).toContain("quiz “Science”");
  await expectAccessible(page, "import-pdf");
  await button(dialog(page), "Connect an assistant").click();
  await expectShown(heading(page, "Connect an assistant"));
  await page.keyboard.press("Escape");
  await expectFocused(button(dialog(page), "Connect an assistant"));
  await button(page, "Cancel").click();

  await page.route("**/app/api/me/connections", (route) => route.fulfill({ json: [{ clientName: "Tutor" }] }));
  await page.reload();
  await pick(page, "exam.pdf", "%PDF-1.7");
  await expectText(dialog(page), "Tutor is connected.");
  await expectGone(button(dialog(page), "Connect an assistant"));
});
