import { readdirSync } from "node:fs";
import { expect, test } from "vitest";
import { expectAccessible } from "../support/accessibility.ts";
import { expectShown, expectText, heading, link, openBrowser } from "../support/browser.ts";
import { browseAsOwner } from "../support/people.ts";
import { serverForTest } from "../support/server.ts";

const manualPages = readdirSync(new URL("../../docs", import.meta.url))
  .filter((file) => file.endsWith(".md"))
  .map((file) => file.slice(0, -3));

test.each(manualPages)("the manual's page %s is accessible, and has its place in the navigation", async (name) => {
  const page = await openBrowser(await serverForTest());
  await page.goto(name === "index" ? "/docs/" : `/docs/${name}`);
  const current = page.getByRole("navigation", { name: "Manual" }).locator("[aria-current]");
  expect(await current.innerText()).toBe(await page.locator("h1").innerText());
  await expectAccessible(page, `manual-${name}`);
});

test("an unknown address says so, and leads back", async () => {
  const page = await browseAsOwner(await serverForTest(), "/no/such/page");
  await expectShown(heading(page, "Page not found"));
  await expectAccessible(page, "not-found");
  await link(page, "Go to your quizzes").click();
  await expectShown(heading(page, "Your quizzes"));
});

test.each([
  ["client_document", "could not be fetched"],
  ["bad_request", "incomplete or malformed"],
  ["constructor", "incomplete or malformed"],
])("the connection error %s is explained", async (reason, explanation) => {
  const page = await openBrowser(await serverForTest());
  await page.goto(`/connect/error?reason=${reason}`);
  await expectText(page.getByRole("main"), explanation);
});
