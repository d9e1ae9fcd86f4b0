import { expect, test } from "vitest";
import { expectAccessible } from "../support/accessibility.ts";
import {
  button,
  dialog,
  expectFocused,
  expectGone,
  expectShown,
  expectText,
  fetchIn,
  field,
  heading,
  link,
  openBrowser,
  row,
} from "../support/browser.ts";
import {
  addPool,
  categories,
  category,
  choice,
  expectTally,
  expectToast,
  filing,
  openPool,
  questionRows,
  SCIENCE,
  SCRIPT,
  selectAll,
  signedInTeacher,
  tab,
  undo,
} from "../support/pools.ts";
import { serverForTest } from "../support/server.ts";

test("a quiz is made, renamed, deleted, and brought back by the undo", async () => {
  const { page } = await signedInTeacher();
  await button(page, "New quiz").click();
  await field(page, "Name").fill("  ");
  await button(page, "Create quiz").click();
  await expectText(dialog(page).getByRole("alert"), "The name");
  await expectAccessible(page, "new-quiz");
  await field(page, "Name").fill("Geology");
  await page.keyboard.press("Enter");
  await expectFocused(heading(page, "Geology"));
  await expectShown(page.getByText("No questions yet"));
  expect(await link(page, "New question").getAttribute("href")).toMatch(/^\/pools\/\d+\/questions\/new$/);
  await expectAccessible(page, "pool-empty");

  await tab(page, "Manage").click();
  await field(page, "Name").fill("Rocks");
  await button(page, "Rename").click();
  await expectShown(heading(page, "Rocks"));
  await expectAccessible(page, "pool-manage");

  await button(page, "Delete quiz").click();
  await expectShown(page.getByText("No quizzes yet"));
  await undo(page, "Restored");
  await expectText(row(page, "Rocks"), "geology");
});

test("each filter narrows the list, and the address keeps them all", async () => {
  const { page, id } = await openPool();
  const draft = { type: "open", config: { prompt: "Half a thought" }, publish: false };
  const { body } = await fetchIn(page, "POST", `/app/api/pools/${id}/questions`, draft);
  await page.reload();
  await expectTally(page, "6 questions");
  await expectAccessible(page, "pool");

  await field(page, "State").selectOption("Draft");
  await expectTally(page, "1 match");
  await expectText(questionRows(page), "Half a thought");
  expect(await questionRows(page).getByRole("link").getAttribute("href")).toBe(`/pools/${id}/questions/${body.id}`);
  await page.goBack();
  await expectTally(page, "6 questions");

  await field(page, "Type").selectOption("Multiple choice");
  await expectTally(page, "3 matches");
  await field(page, "Tag").selectOption("easy");
  await expectTally(page, "2 matches");
  await category(page, "Physics").click();
  await field(page, "Search").pressSequentially("AMPERE cur");
  await expectTally(page, "1 match");
  await expect.poll(() => page.url()).toMatch(/\?type=mcq&tag=easy&category=\d+&search=AMPERE\+cur$/);

  await page.reload();
  await expectText(questionRows(page), "Did Ampère study currents?");
  expect(await field(page, "Search").inputValue()).toBe("AMPERE cur");
  expect(await field(page, "Tag").inputValue()).toBe("easy");

  await category(page, "Chemistry").click();
  await expectShown(page.getByText("No question matches"));
  await expectAccessible(page, "pool-no-match");
  await button(page, "Clear filters").click();
  await expectTally(page, "6 questions");
  expect(await field(page, "Search").inputValue()).toBe("");
});

test("the editor starts from the list's filter, and leads back to the row that opened it", async () => {
  const { page } = await openPool();
  await category(page, "Physics").click();
  await expectTally(page, "3 matches");
  await row(page, "Ampère").getByRole("link").click();
  await link(page, "Science").click();
  await expectTally(page, "3 matches");
  await expectFocused(row(page, "Ampère").getByRole("link"));

  await link(page, "New question").click();
  await expect.poll(() => field(page, "Category").locator("option:checked").textContent()).toBe("Physics");
});

test("an address that names what is gone says so, and leads on", async () => {
  const { page, id } = await openPool();
  await page.goto(`/pools/${id}?category=999`);
  await expectText(page.getByRole("alert"), "no category 999");
  await button(page, "Clear filters").click();
  await expectTally(page, "5 questions");

  for (const path of ["/pools/999", "/pools/many", `/pools/${id}/nothing`]) {
    await page.goto(path);
    await expectShown(heading(page, "Page not found"));
  }
});

test("a category is added, renamed and moved, and never into itself", async () => {
  const { page, id } = await openPool();
  await category(page, "Physics").click();
  await button(page, "New category").click();
  await field(page, "Name").fill("Optics");
  await button(page, "Add category").click();
  await expectText(dialog(page).getByRole("alert"), "already exists");
  await field(page, "Name").fill("Sound");
  await button(page, "Add category").click();
  await expectText(category(page, "Sound"), "0");

  await button(page, "Edit category").click();
  expect(await field(page, "Inside").locator("option").allInnerTexts()).toEqual(["No other category", "Chemistry"]);
  await expectAccessible(page, "category-dialog");
  await field(page, "Name").fill("Waves");
  await field(page, "Inside").selectOption("Chemistry");
  await button(page, "Save").click();
  await expectText(category(page, "Chemistry"), "4");
  expect((await filing(page, id))[1]).toEqual(["Chemistry / Waves / Optics"]);

  await button(page, "Categories in Chemistry").click();
  await expectGone(category(page, "Waves"));
});

test("deleting a category keeps its questions, and the undo puts each back in its own", async () => {
  const { page, id } = await openPool();
  const before = await filing(page, id);
  await category(page, "Physics").click();
  await button(page, "Edit category").click();
  await button(dialog(page), "Delete").click();
  await expectGone(category(page, "Physics"));
  await expectFocused(heading(page, "Categories"));
  await expectTally(page, "5 questions");
  expect((await filing(page, id))[1]).toEqual([null]);

  await undo(page, "is back");
  expect(await filing(page, id)).toEqual(before);
});

test("on a phone the categories fold away until they are asked for", async () => {
  const { page } = await openPool();
  await page.setViewportSize({ width: 360, height: 740 });
  await expectTally(page, "5 questions");
  await expectGone(category(page, "Physics"));
  await button(page, "All categories").click();
  await category(page, "Physics").click();
  await expectTally(page, "3 matches");
  await expectAccessible(page, "pool-categories");
});

test("markup in a name, a question, a tag or a category stays text wherever it shows", async () => {
  const { page } = await openPool([choice(SCRIPT, { category: SCRIPT, tags: [SCRIPT] })], SCRIPT);
  await expectShown(heading(page, SCRIPT));
  await category(page, SCRIPT).click();
  await field(page, "Tag").selectOption(SCRIPT);
  await field(page, "Search").fill(SCRIPT);
  await expectTally(page, "1 match");
  expect((await questionRows(page).innerText()).split(SCRIPT)).toHaveLength(4);
  await expectShown(categories(page).getByText(SCRIPT).last());
  await expectAccessible(page, "pool-markup");

  await tab(page, "Review").click();
  await expectShown(link(page, SCRIPT));
  await tab(page, "Manage").click();
  await button(page, "Delete quiz").click();
  await expectToast(page, SCRIPT);
  await link(page, "Trash").click();
  await button(page, `Restore ${SCRIPT}`).click();
  await expectToast(page, "Restored");
  await link(page, "Quizzes").click();
  await expectShown(link(page, SCRIPT));
  expect(await page.locator("#root script, #root img[src=x]").count()).toBe(0);
});

test("the review names each flaw, and links to its question", async () => {
  const stem = "Which planet of our own solar system has the largest number of known moons";
  const long = "It keeps the pressure equal on both sides of the eardrum";
  const { page, id } = await openPool([
    choice(`${stem} today?`, { explanation: "Counted." }),
    choice(`${stem} today, then?`, { explanation: "Counted." }),
    choice("What does the Eustachian tube do?", { choices: ["Hears", long, "Smells"], answer: long }),
    ...SCIENCE,
    choice("Is ice lighter than water?"),
  ]);
  await tab(page, "Review").click();
  const finding = (name: string) => page.getByRole("region", { name });
  const address = (position: number) => new RegExp(`^/pools/${id}/questions/${position}$`);
  expect(await link(finding("Near duplicates"), "Open that one").getAttribute("href")).toMatch(address(1));
  expect(await finding("much the longest").getByRole("link").getAttribute("href")).toMatch(address(3));
  await expectAccessible(page, "review");

  await button(finding("No explanation"), "Show 1 more").click();
  expect(await finding("No explanation").getByRole("link").count()).toBe(6);

  await page.goto(`/pools/${await addPool(page, "Sound", [choice("Is it?", { explanation: "It is." })])}/review`);
  await expectShown(page.getByText("No flaws found"));
  await expectAccessible(page, "review-clean");
});

test("open mode edits and deletes, but offers neither sharing nor emptying the trash", async () => {
  const page = await openBrowser(await serverForTest({ flags: ["--open"] }));
  await page.goto("/");
  await page.goto(`/pools/${await addPool(page, "Science", SCIENCE)}`);
  await selectAll(page).click();
  await button(page, "Delete").click();
  await expectShown(page.getByText("No questions yet"));
  await expectGone(tab(page, "Sharing"));
  await page.goto("/trash");
  await expectShown(row(page, "5 questions"));
  await expectGone(button(page, "Empty the trash"));
});
