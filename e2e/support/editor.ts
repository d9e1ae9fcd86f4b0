import type { Locator, Page } from "playwright-core";
import { expect } from "vitest";
import { button, card, expectShown, expectText, expectToast, fetchIn, field } from "./browser.ts";
import { addPerson, browseAs } from "./people.ts";
import { serverForTest } from "./server.ts";

/** A teacher with an empty pool, and the editor open on a new question. */
export async function openEditor() {
  const server = await serverForTest();
  const page = await browseAs(server, addPerson(server, "Ada", "teacher"));
  const { body } = await fetchIn(page, "POST", "/app/api/pools", { name: "Science" });
  const pool = `/pools/${body.id}`;
  await page.goto(`${pool}/questions/new`);
  await expectShown(field(page, "Question"));
  return { server, page, pool };
}

/** Adds a question through the API, and opens it. */
export async function openQuestion(page: Page, pool: string, question: object) {
  const { status, body } = await fetchIn(page, "POST", `/app/api${pool}/questions`, question);
  expect(status).toBe(201);
  await page.goto(`${pool}/questions/${body.id}`);
  await expectShown(button(preview(page), "Check answer"));
}

export const flashcard = (prompt: string) => ({ type: "open", config: { prompt } });

export const addressIn = (page: Page) => new URL(page.url()).pathname;

/** The open question, as the server has it. */
export const stored = async (page: Page) => (await fetchIn(page, "GET", `/app/api${addressIn(page)}`)).body;

export const preview = (page: Page) => card(page, "As learners see it");

export const pickType = (page: Page, name: string) => page.getByRole("radio", { name, exact: true }).check();

export async function fillIn(scope: Page | Locator, texts: Record<string, string>) {
  for (const [label, text] of Object.entries(texts)) await field(scope, label).fill(text);
}

export const expectValue = (control: Locator, value: string) => expect.poll(() => control.inputValue()).toBe(value);

/** Gives the config that was published. */
export async function publish(page: Page, version = 1) {
  await button(page, "Publish").click();
  await expectToast(page, `Version ${version} is published.`);
  await page.waitForURL(/questions\/\d+$/);
  return ((await stored(page)).published as { config: unknown }).config;
}

export async function expectToEarn(page: Page, percent: number) {
  await button(preview(page), "Check answer").click();
  await expectText(preview(page), `This answer earns ${percent}% of the points.`);
}
