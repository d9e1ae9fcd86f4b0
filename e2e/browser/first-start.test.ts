import { expect, test } from "vitest";
import { expectAccessible } from "../support/accessibility.ts";
import { LABEL, loadQuiz, questions } from "../support/bank.ts";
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
  openBrowser,
  row,
  snippet,
} from "../support/browser.ts";
import { browseAsOwner, setupLink, signIn, signOut } from "../support/people.ts";
import { serverForTest } from "../support/server.ts";

test("the printed link leads, in one press, to a home page with the owner's quizzes", async () => {
  const server = await serverForTest();
  await loadQuiz(server);
  const page = await openBrowser(server);

  await page.goto(await setupLink(server));
  await expectShown(heading(page, "Welcome to Quizhall"));
  expect(page.url()).toBe(`${server.url}/welcome`);
  await expectAccessible(page, "welcome-setup");
  await button(page, "Get started").click();

  await expectFocused(heading(page, "Your quizzes"));
  await expectText(row(page, LABEL), `${questions.length} questions`);
  await expectShown(link(page, "Set a password"));
  await expectAccessible(page, "home");
});

test("opening and reloading the link spends nothing, and its button spends it", async () => {
  const server = await serverForTest();
  const [first, second] = [await openBrowser(server), await openBrowser(server)];
  await first.goto(await setupLink(server));
  await expectShown(button(first, "Get started"));
  expect((await fetchIn(first, "GET", "/app/api/me")).status).toBe(401);

  await second.goto(await setupLink(server));
  await expectShown(button(second, "Get started"));
  await second.reload();
  await button(second, "Get started").click();
  await expectShown(heading(second, "Your quizzes"));

  await first.reload();
  await expectShown(heading(first, "This link no longer works"));
  await expectAccessible(first, "welcome-gone");
});

test("the owner chooses an address and a password, and signs in with them", async () => {
  const server = await serverForTest();
  const owner = { email: "olga@example.org", password: "a long password" };
  const page = await openBrowser(server);
  await page.goto(await setupLink(server));
  await field(page, "Name (optional)").fill("Olga");
  await field(page, "Email address (optional)").fill(owner.email);
  await field(page, "Password (optional)").fill(owner.password);
  await button(page, "Get started").click();

  await signOut(page);
  await signIn(page, owner);
  await expectText(page.getByRole("banner"), "Olga");
});

test("only the demo prints its link again once someone has signed in", async () => {
  for (const flags of [[], ["--demo"]]) {
    const first = await serverForTest({ flags });
    // An open page may still be asking for its agenda when the server goes.
    await (await browseAsOwner(first)).close();
    await first.signal("SIGKILL");
    const again = await serverForTest({ flags, env: first.env });
    await expect.poll(again.printed).toContain("Ctrl+C");
    expect(again.printed().includes("/welcome#")).toBe(flags.includes("--demo"));
    if (flags.includes("--demo")) await (await browseAsOwner(again)).close();
  }
});

test("an empty home page shows how to connect an assistant", async () => {
  const server = await serverForTest();
  const page = await browseAsOwner(server);
  await expectShown(page.getByText("No quizzes yet"));
  await expectAccessible(page, "home-empty");

  await button(page, "Connect an assistant").click();
  expect(await snippet(page, "MCP address")).toBe(`${server.url}/mcp`);
  await expectAccessible(page, "connect-dialog");
  await page.keyboard.press("Escape");
  await expectGone(dialog(page));
  await expectFocused(button(page, "Connect an assistant"));
});

test("open mode shows the quizzes at once, and says how to reach the settings", async () => {
  const server = await serverForTest({ flags: ["--open"] });
  await loadQuiz(server);
  const page = await openBrowser(server);
  await page.goto("/");
  await expectShown(row(page, LABEL));

  await link(page, "Settings").click();
  const [program, ...args] = (await snippet(page, "Command")).split(" ");
  expect(program).toBe("quiz");
  await expectAccessible(page, "settings-open-mode");

  await page.goto(await server.quiz(...args));
  await field(page, "Password").fill("a long password");
  await button(page, "Sign in").click();
  await expectShown(button(page, "Sign out"));
  await link(page, "Settings").click();
  await expectShown(card(page, "Personal tokens"));
});
