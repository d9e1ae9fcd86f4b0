import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import { expectAccessible } from "../support/accessibility.ts";
import {
  button,
  dialog,
  expectFocused,
  expectGone,
  expectText,
  field,
  heading,
  row,
  snippet,
} from "../support/browser.ts";
import { addPerson, browseAs } from "../support/people.ts";
import { serverForTest } from "../support/server.ts";

async function tokenCard(role = "teacher") {
  const server = await serverForTest();
  return { server, page: await browseAs(server, addPerson(server, "Ada", role), "/settings") };
}

const radio = (page: Page, name: string) => dialog(page).getByRole("radio", { name });
const group = (page: Page, name: string) => dialog(page).getByRole("group", { name });

/** Leaves the dialog that reveals the secret open. */
async function create(page: Page, name: string, ...choices: string[]): Promise<string> {
  await button(page, "New token").click();
  await field(dialog(page), "Name").fill(name);
  for (const choice of choices) await radio(page, choice).check();
  await button(page, "Create token").click();
  return snippet(page, "Token");
}

test("the dialog offers three accesses, each with its reach, and `quiz` is preselected", async () => {
  const { page } = await tokenCard();
  await button(page, "New token").click();
  await expectFocused(field(dialog(page), "Name"));

  const rows = await group(page, "Access").locator("label").allInnerTexts();
  expect(rows).toEqual([
    expect.stringMatching(/^Read only quiz:read\n.*change nothing/),
    expect.stringMatching(/^Read and write quiz\n.*read and change/),
    expect.stringMatching(/^Full API api\n.*whole HTTP API/),
  ]);
  expect(await group(page, "Access").getByRole("radio", { checked: true }).inputValue()).toBe("quiz");
  expect(await radio(page, "90 days").isChecked()).toBe(true);
  await expectAccessible(page, "token-new");
});

test("with Full API, Never is not offered, and a line says why", async () => {
  const { page } = await tokenCard();
  await button(page, "New token").click();
  await radio(page, "Never").check();

  await radio(page, "Full API").check();
  await expectGone(radio(page, "Never"));
  await expectText(group(page, "Expires"), "A Full API token always expires, because");
  expect(await radio(page, "90 days").isChecked()).toBe(true);
  await expectAccessible(page, "token-new-api");
});

test("an admin is never offered Never, and a line says why", async () => {
  const { page } = await tokenCard("admin");
  await button(page, "New token").click();
  await expectText(group(page, "Expires"), "An admin’s token always expires, because");
  expect(await radio(page, "Never").count()).toBe(0);
});

test.each(["Read and write", "Read only"])("%s reveals the MCP address and each client's lines", async (access) => {
  const { server, page } = await tokenCard();
  const token = await create(page, "Laptop", access);
  const url = `${server.url}/mcp`;
  const headers = { Authorization: `Bearer ${token}` };
  const linesFor = async (client: string, label: string) => {
    await page.getByRole("tab", { name: client }).click();
    return snippet(page, label);
  };

  expect(token).toMatch(/^quiz_pat_[\w-]{43}$/);
  expect(await snippet(page, "MCP address")).toBe(url);
  expect(await snippet(page, "In a terminal")).toBe(
    `claude mcp add --scope user --transport http quiz ${url} --header "Authorization: Bearer ${token}"`,
  );
  expect(await dialog(page).innerText()).not.toContain("curl");
  await expectAccessible(page, "token-secret");

  expect(JSON.parse(await linesFor("Cursor", ".cursor/mcp.json"))).toEqual({ mcpServers: { quiz: { url, headers } } });
  expect(JSON.parse(await linesFor("VS Code", ".vscode/mcp.json")).servers.quiz).toEqual({
    type: "http",
    url,
    headers,
  });
  expect(await linesFor("Codex", "~/.codex/config.toml")).toContain(`url = "${url}"`);
  await page.keyboard.press("ArrowRight");
  expect(await snippet(page, "claude_desktop_config.json")).toContain(token);
});

test("a teacher can have the lines of the teaching tools, and a student cannot", async () => {
  const { server, page } = await tokenCard();
  await create(page, "Laptop");
  await radio(page, "Teaching tools").check();
  expect(await snippet(page, "In a terminal")).toContain(`http quiz-teaching ${server.url}/app/api/mcp --header`);
  await page.getByRole("tab", { name: "Claude Desktop" }).click();
  const { mcpServers } = JSON.parse(await snippet(page, "claude_desktop_config.json"));
  expect(mcpServers["quiz-teaching"].args).toEqual(["mcp", "--teaching"]);

  const student = await browseAs(server, addPerson(server, "Bob"), "/settings");
  await create(student, "Laptop");
  expect(await snippet(student, "MCP address")).toBe(`${server.url}/mcp`);
  expect(await radio(student, "Teaching tools").count()).toBe(0);
});

test("Full API reveals a curl line with the header, for a request that works", async () => {
  const { page } = await tokenCard();
  const token = await create(page, "Backup script", "Full API");
  const [, header = "", url = ""] =
    /^curl -H "Authorization: (.+)" (\S+)$/.exec(await snippet(page, "A first request")) ?? [];

  expect(header).toBe(`Bearer ${token}`);
  expect((await fetch(url, { headers: { Authorization: header } })).status).toBe(200);
  expect(await dialog(page).innerText()).not.toContain("claude mcp");
  await expectAccessible(page, "token-secret-api");
});

test("the secret can be copied, and is shown only once", async () => {
  const { page } = await tokenCard();
  const token = await create(page, "Laptop");
  await button(page, "Copy Token").click();
  await expect.poll(() => page.evaluate(() => navigator.clipboard.readText())).toBe(token);

  // The second half of a double click on "Create token" may land here.
  await button(page, "Done").dispatchEvent("click", { detail: 2 });
  expect(await snippet(page, "Token")).toBe(token);

  await button(page, "Done").click();
  await expectText(row(page, "Laptop"), `${token.slice(0, 15)}…`);
  await expectFocused(button(page, "New token"));
  expect(await page.content()).not.toContain(token);
});

test("the list shows each token's access, and no control edits it", async () => {
  const { page } = await tokenCard();
  const tokens = [
    ["Tutor", "Read only", "Never", "Never expires"],
    ["Laptop", "Read and write", "30 days", "Expires in 30 days"],
    ["Backup script", "Full API", "1 year", "Expires in 1 year"],
  ] as const;
  for (const [name, access, lifetime, ending] of tokens) {
    await create(page, name, access, lifetime);
    await button(page, "Done").click();
    for (const fact of [access, "Never used", ending]) await expectText(row(page, name), fact);
    expect(await row(page, name).locator("a, button, input, select").allInnerTexts()).toEqual(["Activity", "Revoke"]);
  }
  await expectAccessible(page, "settings-tokens");
});

test("a token shows its last use and what it did, and stops when it is revoked", async () => {
  const { server, page } = await tokenCard();
  const headers = { Authorization: `Bearer ${await create(page, "Script", "Full API")}` };
  const makeQuiz = (name: string) =>
    fetch(`${server.url}/api/v1/quizzes`, {
      method: "POST",
      headers: { ...headers, "Content-Type": "application/json" },
      body: JSON.stringify({ name, label: name }),
    });
  expect((await makeQuiz("birds")).status).toBe(201);

  await page.reload();
  await expectText(row(page, "Script"), "Last used");
  await button(page, "Activity of Script").click();
  await expectText(dialog(page), "Made the quiz “birds”");
  await expectAccessible(page, "token-activity");
  await button(page, "Close").click();

  await button(page, "Revoke Script").click();
  await expectAccessible(page, "token-revoke");
  await button(page, "Revoke token").click();
  await expectFocused(heading(page, "Personal tokens"));
  expect((await makeQuiz("trees")).status).toBe(401);
  await page.getByText("Revoked or expired (1)").click();
  await expectText(row(page, "Script"), "Revoked");
  await expectAccessible(page, "settings-revoked");
});
