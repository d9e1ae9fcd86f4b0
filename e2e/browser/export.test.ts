import { expect, test } from "vitest";
import { expectAccessible } from "../support/accessibility.ts";
import { button, card, expectGone, expectText, fetchIn, field, link } from "../support/browser.ts";
import { expectTally, openPool, SCIENCE, tab } from "../support/pools.ts";

const OUTCOME = "What the file will hold";

test.each([
  ["YAML", "yaml"],
  ["Moodle XML", "xml"],
  ["GIFT", "gift"],
  ["QTI 1.2", "zip"],
  ["Anki", "apkg"],
  ["Excel", "xlsx"],
  ["CSV", "csv"],
])("what is exported as %s is imported again", async (format, extension) => {
  const { server, page } = await openPool(SCIENCE.slice(0, 3));
  await tab(page, "Export").click();
  await field(page, format).check();
  const [download] = await Promise.all([page.waitForEvent("download"), link(page, "Download 3 questions").click()]);
  expect(download.suggestedFilename()).toBe(`science.${extension}`);
  const saved = `${server.folder}/science.${extension}`;
  await download.saveAs(saved);

  await tab(page, "Manage").click();
  await button(page, "Delete quiz").click();
  await page.locator("input[type=file]").setInputFiles(saved);
  await button(page, "Import 3 questions").click();
  await expectTally(page, "3 questions");
});

test("what an export would lose is shown before it is downloaded", async () => {
  const order = { type: "order", question: "Order these by size.", items: ["Atom", "Cell", "Ant"] };
  const { page, id } = await openPool([...SCIENCE, order]);
  await tab(page, "Export").click();
  await expectText(card(page, OUTCOME), "The file holds 6 questions, and nothing is lost.");
  await expectAccessible(page, "export");

  await fetchIn(page, "POST", `/app/api/pools/${id}/questions`, { type: "open", config: {}, publish: false });
  await field(page, "GIFT").check();
  await expectText(card(page, OUTCOME), "This format can hold 5 of 6 questions.");
  await expectText(card(page, "Left out"), "Order these by size.");
  await expectText(card(page, "Not carried over"), "1 draft");
  await expectAccessible(page, "export-losses");
});

test("an empty quiz offers no download", async () => {
  const { page } = await openPool([]);
  await tab(page, "Export").click();
  await expectText(card(page, OUTCOME), "no published questions");
  await expectGone(card(page, OUTCOME).getByRole("link"));
});
