import { expect, test } from "vitest";
import { expectAccessible } from "../support/accessibility.ts";
import {
  button,
  card,
  dialog,
  expectFocused,
  expectShown,
  expectText,
  expectToast,
  field,
  heading,
  link,
  openBrowser,
} from "../support/browser.ts";
import { addPerson, browseAs, signIn } from "../support/people.ts";
import { serverForTest } from "../support/server.ts";

test("a visitor signs in by keyboard, and arrives where they were going", async () => {
  const server = await serverForTest();
  const ada = addPerson(server, "Ada");
  const page = await openBrowser(server);
  await page.goto("/settings");
  await expectShown(field(page, "Password"));
  await expectAccessible(page, "sign-in");

  await page.keyboard.press("Tab");
  await expectFocused(button(page, "Skip to content"));
  await page.keyboard.press("Enter");
  for (const text of [ada.email, ada.password]) {
    await page.keyboard.press("Tab");
    await page.keyboard.type(text);
  }
  await page.keyboard.press("Enter");
  await expectFocused(heading(page, "Settings"));
  expect(await page.title()).toBe("Settings · Quizhall");
  await expectAccessible(page, "settings-empty");
});

test("a wrong password is refused, and the way to a new one is shown", async () => {
  const server = await serverForTest();
  const ada = addPerson(server, "Ada");
  const page = await openBrowser(server);
  await page.goto("/sign-in");
  await signIn(page, { ...ada, password: "not her password" });
  await expectShown(page.getByRole("alert"));
  expect(await field(page, "Email address").inputValue()).toBe(ada.email);
  await expectAccessible(page, "sign-in-refused");

  await button(page, "Forgot your password?").click();
  await expectText(dialog(page), "Ask an admin");
  await expectAccessible(page, "forgotten-password");
});

test("signing in never leads to another site", async () => {
  const server = await serverForTest();
  const page = await openBrowser(server);
  await page.goto("/sign-in?next=//localhost:1/settings");
  await signIn(page, addPerson(server, "Ada"));
  await expectShown(heading(page, "Your quizzes"));
  expect(page.url()).toBe(`${server.url}/`);
});

test("a name is shown as the text that it is", async () => {
  const server = await serverForTest();
  const page = await browseAs(server, addPerson(server, "Ada"), "/settings");
  const name = "<img src=x onerror=alert(1)> Ada";
  await field(page, "Name").fill(name);
  await button(page, "Save name").click();
  await expectText(page.getByRole("banner"), name);
  await page.reload();
  await expectText(page.getByRole("banner"), name);
});

test("a new password needs the old one, and sends other browsers back to sign-in", async () => {
  const server = await serverForTest();
  const ada = addPerson(server, "Ada");
  const [page, other] = [await browseAs(server, ada, "/settings"), await browseAs(server, ada)];

  await button(page, "Change password").click();
  await field(page, "Current password").fill("not her password");
  await field(page, "New password").fill("a better password");
  await button(page, "Save password").click();
  await expectShown(dialog(page).getByRole("alert"));
  await expectFocused(field(page, "Current password"));
  expect(await field(page, "Current password").getAttribute("aria-invalid")).toBe("true");
  await expectAccessible(page, "change-password");

  await field(page, "Current password").fill(ada.password);
  await button(page, "Save password").click();
  await expectToast(page, "Your password is saved.");

  await link(other, "Settings").click();
  await expectShown(heading(other, "Sign in"));
  await signIn(other, { ...ada, password: "a better password" });
  await expectShown(card(other, "Profile"));
});
