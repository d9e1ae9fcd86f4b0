import { UnauthorizedError } from "@modelcontextprotocol/sdk/client/auth.js";
import { assert, expect, test } from "vitest";
import { call, toolNames } from "../mcp/results.ts";
import { expectAccessible } from "../support/accessibility.ts";
import { Assistant } from "../support/assistant.ts";
import {
  button,
  dialog,
  expectFocused,
  expectGone,
  expectShown,
  expectText,
  field,
  heading,
  openBrowser,
  row,
} from "../support/browser.ts";
import { addPerson, browseAs, signIn, signOut } from "../support/people.ts";
import { serverForTest } from "../support/server.ts";

const CREATE_QUIZ = { action: "create", quiz_name: "birds", label: "Birds" };

/** An assistant has asked for access, and Ada has signed in to answer. */
async function atConsent(name?: string) {
  const server = await serverForTest();
  const assistant = await Assistant.start(server, name);
  const page = await openBrowser(server);
  await page.goto(await assistant.askForAccess());
  await signIn(page, addPerson(server, "Ada"));
  await expectShown(button(page, "Allow"));
  return { server, assistant, page };
}

test("the official client is allowed in, calls a tool, refreshes, and is cut off by Disconnect", async () => {
  const { assistant, page } = await atConsent();
  expect(assistant.memory.client?.client_id).toBeTruthy();
  const client = await assistant.beAllowed(page);
  await call(client, "manage_quiz", CREATE_QUIZ);

  const first = assistant.memory.tokens;
  assert(first);
  assistant.memory.tokens = { ...first, access_token: "quiz_oat_no-longer-good" };
  expect(await call(client, "list_quizzes")).toMatchObject([{ name: "birds" }]);
  const refreshed = assistant.memory.tokens;
  expect(refreshed.access_token).toMatch(/^quiz_oat_[\w-]{43}$/);
  expect(refreshed.access_token).not.toBe(first.access_token);
  expect(refreshed.refresh_token).not.toBe(first.refresh_token);

  await page.goto("/settings");
  for (const fact of ["Read and write", "localhost", "Last used"]) await expectText(row(page, "Study Buddy"), fact);
  await expectAccessible(page, "settings-connected");
  await button(page, "Activity of Study Buddy").click();
  await expectText(dialog(page), "Made the quiz “birds”");
  await button(page, "Close").click();

  await button(page, "Disconnect Study Buddy").click();
  await expectAccessible(page, "disconnect");
  await button(dialog(page), "Disconnect").click();
  await expectShown(page.getByText("No assistant is connected"));
  await expectFocused(heading(page, "Connected assistants"));
  await expect(client.listTools()).rejects.toThrow(UnauthorizedError);
  expect(assistant.memory.tokens).toBeUndefined();

  await page.reload();
  await page.getByText("Disconnected (1)").click();
  await expectText(row(page, "Study Buddy"), "Ended");
  await expectAccessible(page, "settings-disconnected");
  await button(page, "Activity of Study Buddy").click();
  await expectText(dialog(page), "Made the quiz “birds”");
});

test("the consent page names the client, the account, the redirect host, and what may be done", async () => {
  const { page } = await atConsent();
  await expectShown(heading(page, "Connect Study Buddy?"));
  await expectText(page.getByRole("main"), "It will act as ada@example.org");
  await expectText(page.getByRole("main"), "The access goes to localhost, a program on this computer");
  await expectText(field(page, "It can"), "trash, where they stay for 30 days");
  for (const never of ["Empty the trash", "other people’s answers or grades", "your account or your tokens"]) {
    await expectText(field(page, "It cannot"), never);
  }
  await expectAccessible(page, "consent");
});

test("an assistant that is allowed read-only can change nothing, and is cut off too", async () => {
  const { assistant, page } = await atConsent();
  await page.getByRole("radio", { name: "Read only" }).check();
  await expectText(field(page, "It cannot"), "Add, change or delete anything");
  const client = await assistant.beAllowed(page);

  expect(await toolNames(client)).not.toContain("manage_quiz");
  const refusal = await client.callTool({ name: "manage_quiz", arguments: CREATE_QUIZ });
  expect(JSON.stringify(refusal)).toContain("insufficient_scope");
  expect(await call(client, "list_quizzes")).toEqual([]);

  await page.goto("/settings");
  await expectText(row(page, "Study Buddy"), "Read only");
  await button(page, "Activity of Study Buddy").click();
  await expectText(dialog(page), "It has changed nothing");
  await expectAccessible(page, "activity-empty");
  await button(page, "Close").click();
  await button(page, "Disconnect Study Buddy").click();
  await button(dialog(page), "Disconnect").click();
  await expectGone(row(page, "Study Buddy"));
  await expect(client.listTools()).rejects.toThrow(UnauthorizedError);
});

test("Deny gives the assistant no code, and ends the request", async () => {
  const { assistant, page } = await atConsent();
  const consent = page.url();
  const answer = await assistant.answer(page, "Deny");
  expect([answer.get("error"), answer.get("code")]).toEqual(["access_denied", null]);

  await page.goto(consent);
  await expectShown(heading(page, "This request has ended"));
  await expectAccessible(page, "consent-ended");
});

test.each([
  ["Allow", "Access allowed"],
  ["Deny", "Access denied"],
])("after %s, a tab that the assistant leaves in place says so", async (decision, title) => {
  const { page } = await atConsent();
  // Like an editor's own scheme, an answer with no content loads no page.
  await page.route(/\/callback\?/, (route) => route.fulfill({ status: 204 }));
  await button(page, decision).click();
  await expectShown(heading(page, title));
  await expectText(page.getByRole("main"), "Go back to Study Buddy");
  await expectAccessible(page, `consent-${decision.toLowerCase()}`);
});

test("someone else can take over the consent page, where a client's name stays text", async () => {
  const name = `<b>${"Buddy".repeat(12)}</b>`;
  const { server, page } = await atConsent(name);
  await signOut(page, "Switch account");
  await signIn(page, addPerson(server, "Ben"));
  await expectText(page.getByRole("main"), "It will act as ben@example.org");
  await expectShown(heading(page, `Connect ${name}?`));
  await expectAccessible(page, "consent-long-name");
});

test.each([
  ["client_id", "nobody", "does not know the assistant"],
  ["redirect_uri", "http://localhost:1/elsewhere", "an address that it has not registered"],
  ["response_type", "token", "response_type code"],
  ["code_challenge", "", "PKCE"],
  ["resource", "https://other.example/mcp", "not one of this server’s MCP addresses"],
  ["scope", "api", "asked for the scope api"],
])("a request with a wrong %s stays on our error page", async (parameter, value, explanation) => {
  const server = await serverForTest();
  const address = new URL(await (await Assistant.start(server)).askForAccess());
  address.searchParams.set(parameter, value);
  const page = await openBrowser(server);
  await page.goto(address.href);
  await expectText(page.getByRole("main"), explanation);
  await expectAccessible(page, "connect-error");
});

test("a client's document on an unlisted host is refused by that host's name, on the page and in the log", async () => {
  const server = await serverForTest({ keepsLog: true });
  const page = await openBrowser(server);
  await page.goto("/oauth/authorize?client_id=https://agents.example/client.json");
  await expectText(page.getByRole("main"), "describes itself at agents.example");
  await expect.poll(server.logged).toMatch(/QUIZ_OAUTH_CLIENT_HOSTS.*agents\.example/);
  await page.goto("/connect/error?reason=client_host&host=Call+this+number");
  await expectText(page.getByRole("main"), "describes itself at another site");
});

test("Allow is refused once another tab has signed in as someone else", async () => {
  const { server, assistant, page } = await atConsent();
  const { email, password } = addPerson(server, "Ben");
  // It shares the page's cookies, as another tab does.
  await page.request.post(`${server.url}/app/api/session`, { data: { email, password } });
  await button(page, "Allow").click();
  await expectText(page.getByRole("alert"), "nothing was allowed");
  await expectText(page.getByRole("main"), "It will act as ada@example.org");
  await expectAccessible(page, "consent-other-account");

  await button(page, "Show that account").click();
  await expectText(page.getByRole("main"), "It will act as ben@example.org");
  expect(await call(await assistant.beAllowed(page), "list_quizzes")).toEqual([]);
});

test("a teacher chooses the tools for a client that names no resource", async () => {
  const server = await serverForTest();
  const assistant = await Assistant.start(server, "Planner", "/app/api/mcp");
  const address = new URL(await assistant.askForAccess());
  address.searchParams.delete("resource");
  const page = await browseAs(server, addPerson(server, "Tara", "teacher"), "/settings");
  await page.goto(address.href);
  await page.getByRole("radio", { name: "Teaching tools" }).check();
  await expectText(field(page, "It can"), "Prepare templates");
  await expectAccessible(page, "consent-choice-of-tools");
  expect(await toolNames(await assistant.beAllowed(page))).toContain("create_course");
});
