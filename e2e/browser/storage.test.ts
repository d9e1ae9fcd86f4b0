import { randomUUID } from "node:crypto";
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
  row,
} from "../support/browser.ts";
import { call, classroomWith } from "../support/classroom.ts";
import { expectValue, flashcard, openQuestion } from "../support/editor.ts";
import { addPerson, browseAs } from "../support/people.ts";
import { addPool, choice, SCIENCE } from "../support/pools.ts";
import { serverForTest } from "../support/server.ts";

const env = { QUIZ_STUDENT_QUOTA_MIB: "1" };
const REFUSAL = "would store more than your 1 MiB";

/** No two are the same, so each takes room of its own. */
const picture = (bytes: number) =>
  `<svg xmlns="http://www.w3.org/2000/svg"><desc>${randomUUID().padEnd(bytes, "x")}</desc></svg>`;

/** Adds pictures until not even a small one fits. */
async function fillUp(page: Page, poolId: number) {
  const headers = { origin: new URL(page.url()).origin };
  for (let bytes = 2 ** 19; bytes >= 32; ) {
    const file = { name: "filler.svg", mimeType: "image/svg+xml", buffer: Buffer.from(picture(bytes)) };
    const response = await page.request.post(`/app/api/pools/${poolId}/images`, { headers, multipart: { file } });
    if (response.ok()) continue;
    expect(await response.json()).toMatchObject({ error: "quota_exceeded" });
    bytes /= 2;
  }
}

test("Settings tells what is stored, and lists the largest quizzes once room is short", async () => {
  const server = await serverForTest({ env });
  const page = await browseAs(server, addPerson(server, "Sam"));
  const [atlas, old] = [await addPool(page, "Atlas"), await addPool(page, "Last year", SCIENCE)];
  await call(page, "DELETE", `/pools/${old}`);
  await link(page, "Settings").click();
  const storage = card(page, "Storage");
  await expectText(storage, "KiB of your 1 MiB.");
  await expectText(storage, "Answers never count.");
  await expectGone(link(storage, "Atlas"));
  await expectAccessible(page, "storage");
  await storage.getByText("Largest quizzes").click();
  await link(storage, "Last year").click();
  await page.waitForURL("/trash");

  await fillUp(page, atlas);
  await link(page, "Settings").click();
  await expectShown(link(storage, "Atlas"));
  await expectText(row(storage, "Last year"), "In the trash");
  await expectAccessible(page, "storage-full");
  await link(storage, "Atlas").click();
  await page.waitForURL(`/pools/${atlas}`);
});

test("the editor says that the quota is full, and keeps the work", async () => {
  const server = await serverForTest({ env });
  const page = await browseAs(server, addPerson(server, "Sam"));
  const id = await addPool(page, "Atlas");
  await openQuestion(page, `/pools/${id}`, { ...flashcard("Where is Lima?"), publish: true });
  await fillUp(page, id);
  const text = "Where is Lima, and why there? ".repeat(40);
  await field(page, "Question").fill(text);
  for (const action of ["Save draft", "Publish"]) {
    await Promise.all([page.waitForResponse((response) => response.status() === 409), button(page, action).click()]);
    await expectText(card(page, "Saving"), REFUSAL);
    await expectGone(card(page, "Edit conflict"));
  }
  await expectAccessible(page, "quota-editor");

  await field(page, "Question").evaluate((element, svg) => {
    const clipboardData = new DataTransfer();
    clipboardData.items.add(new File([svg], "map.svg"));
    element.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
  }, picture(2000));
  await expectText(page.locator(".text-tools").getByRole("alert"), REFUSAL);

  await link(page, "Settings").click();
  await expectToast(page, REFUSAL);
  await page.goBack();
  await expectValue(field(page, "Question"), text);
});

test("a new quiz, an import and a deck each say that the quota is full", async () => {
  const { server, teacher, classroom, questionIds } = await classroomWith(SCIENCE, { env });
  const sam = addPerson(server, "Sam");
  await call(teacher, "POST", `${classroom}/students`, { email: sam.email, name: "Sam" });
  await call(teacher, "POST", `${classroom}/decks`, { name: "Revision", questionIds });
  const page = await browseAs(server, sam);
  await fillUp(page, await addPool(page, "Atlas"));
  await page.reload();

  await page.getByRole("button", { name: "Add to my quizzes" }).click();
  await expectToast(page, REFUSAL);

  await button(page, "New quiz").click();
  await field(page, "Name").fill("Rivers");
  await button(page, "Create quiz").click();
  await expectText(dialog(page).getByRole("alert"), REFUSAL);
  await button(page, "Cancel").click();

  await button(page, "Import").click();
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), button(page, "Choose a file").click()]);
  const buffer = Buffer.from(JSON.stringify([choice("Is the Nile long?")]));
  await chooser.setFiles({ name: "rivers.json", mimeType: "application/json", buffer });
  await expectText(dialog(page).getByRole("alert"), REFUSAL);
  expect((await fetchIn(page, "GET", "/app/api/pools")).body).toHaveLength(1);
});
