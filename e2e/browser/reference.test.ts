import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import { expectAccessible } from "../support/accessibility.ts";
import { button, expectText, field, openBrowser, row } from "../support/browser.ts";
import { browseAsOwner } from "../support/people.ts";
import { createToken, serverForTest } from "../support/server.ts";

async function openOperation(page: Page, method: string, path: string, tab = "Reference") {
  const summary = page
    .locator("summary")
    .filter({ hasText: method })
    .filter({ has: page.getByText(path, { exact: true }) });
  await summary.click();
  const operation = summary.locator("..");
  await operation.getByRole("tab", { name: tab }).click();
  return operation;
}

test("a visitor can read about every route of the OpenAPI document", async () => {
  const server = await serverForTest();
  const { paths } = (await (await fetch(`${server.url}/openapi.json`)).json()) as { paths: Record<string, object> };
  const total = Object.values(paths).flatMap(Object.keys).length;
  const page = await openBrowser(server);
  await page.goto("/swagger");
  await expect.poll(() => page.locator("summary").count()).toBe(total);
  await expectAccessible(page, "reference");

  await page.locator("summary").evaluateAll((all) => all.map((summary) => (summary as HTMLElement).click()));
  await expect.poll(() => page.getByRole("tabpanel").count()).toBe(total);
});

test("a route is found, and shows its body and its reply", async () => {
  const page = await openBrowser(await serverForTest());
  await page.goto("/swagger");
  await field(page, "Find a route").fill("post me/tokens");
  await expect.poll(() => page.locator("summary").count()).toBe(1);

  const operation = await openOperation(page, "POST", "/app/api/me/tokens");
  await expectText(row(operation, "expiresInDays"), "default 90");
  await expectText(operation, "CreatedToken");
  await expectAccessible(page, "reference-route");
});

test("a route says which credentials it takes, and what OAuth and MCP expect", async () => {
  const page = await openBrowser(await serverForTest());
  await page.goto("/swagger");
  for (const [method, path, needs, parameter] of [
    ["POST", "/api/v1/quizzes", "a token or a browser’s sign-in", "label"],
    ["POST", "/app/api/me/tokens", "a browser’s sign-in", "scope"],
    ["POST", "/mcp", "a token", "jsonrpc"],
    ["GET", "/oauth/authorize", "no credential", "code_challenge_method"],
    ["POST", "/oauth/token", "no credential", "code_verifier"],
  ] as const) {
    const operation = await openOperation(page, method, path);
    await expectText(operation, `Needs ${needs}.`);
    await expectText(operation, parameter);
  }
});

test("Try it sends a body and a file with the browser's sign-in", async () => {
  const page = await browseAsOwner(await serverForTest(), "/swagger");
  await field(page, "Find a route").fill("post v1");
  const create = await openOperation(page, "POST", "/api/v1/quizzes", "Try it");
  expect(JSON.parse(await field(create, "JSON body").inputValue())).toEqual({ name: "", label: "" });
  await field(create, "JSON body").fill('{"name": "birds", "label": "Birds"}');
  await button(create, "Send request").click();
  await expectText(create.getByRole("status"), "201");

  const upload = await openOperation(page, "POST", "/api/v1/quizzes/{name}/import", "Try it");
  await field(upload, "name (required)").fill("birds");
  const buffer = Buffer.from("- {question: Which flies?, choices: [Owl, Emu], answer: Owl}");
  await field(upload, "file (required)").setInputFiles({ name: "birds.yaml", mimeType: "text/yaml", buffer });
  await button(upload, "Send request").click();
  await expectText(upload, '"imported": 1');
  await expectAccessible(page, "reference-try");
});

test("Try it uses a pasted token in place of the sign-in", async () => {
  const server = await serverForTest();
  const page = await browseAsOwner(server, "/swagger");
  await field(page, "Token for “Try it”").fill(await createToken(server, "quiz"));
  const operation = await openOperation(page, "GET", "/api/v1/quizzes", "Try it");
  await button(operation, "Send request").click();
  await expectText(operation, "insufficient_scope");
});
