import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import type { Page } from "playwright-core";
import { expectFocused, fetchIn, heading } from "./browser.ts";
import { browseAsOwner } from "./people.ts";
import { type Server, serverForTest } from "./server.ts";

/** Each test's first quiz. */
export const PRACTICE = "/pools/1/practice";

/** With the quiz `networks`: seven questions, of all six types. */
export async function serverWithEveryType(): Promise<Server> {
  const server = await serverForTest();
  await server.quiz("questions", "load", join(import.meta.dirname, "../fixtures/every-type.yaml"));
  return server;
}

/** The owner's browser, with a quiz whose question N is "What is N + 1?". Unshuffled, its right choice is A. */
export async function browseSums(length: number, path = PRACTICE): Promise<Page> {
  const server = await serverForTest();
  const questions = Array.from({ length }, (_, index) => ({
    question: `What is ${index + 1} + 1?`,
    choices: [2, 3, 4].map((more) => `Sum ${index + more}`),
    answer: `Sum ${index + 2}`,
    category: index % 2 === 0 ? "Odd" : "Even",
  }));
  const file = join(server.folder, "sums.json");
  await writeFile(file, JSON.stringify({ quiz_name: "Sums", questions }));
  await server.quiz("questions", "load", file);
  return browseAsOwner(server, path);
}

/** Opens a run in the quiz's own order, without the picker. */
export async function openRun(page: Page, options: object = {}) {
  const inOrder = { poolId: 1, mode: "ordered", shuffleChoices: false };
  const { body } = await fetchIn(page, "POST", "/app/api/runs", { ...inOrder, ...options });
  await page.goto(`/runs/${body.id}`);
}

export async function press(page: Page, ...keys: string[]) {
  for (const key of keys) await page.keyboard.press(key);
}

/** Presses the keys, and waits for the heading that then takes the focus. */
export async function pressFor(page: Page, title: string, ...keys: string[]) {
  await press(page, ...keys);
  await expectFocused(heading(page, title));
}
