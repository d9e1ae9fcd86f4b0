import { execFileSync } from "node:child_process";
import type { Page } from "playwright-core";
import { expect } from "vitest";
import { button, expectShown, field, heading, openBrowser } from "./browser.ts";
import { binary } from "./installation.ts";
import type { Server } from "./server.ts";

export interface Person {
  email: string;
  password: string;
}

export function addPerson(server: Server, name: string, role = "student"): Person {
  const person = { email: `${name.toLowerCase()}@example.org`, password: `${name}'s long password` };
  const args = ["user", "add", person.email, "--name", name, "--role", role, "--password-stdin"];
  execFileSync(binary, args, { env: server.env, input: `${person.password}\n`, stdio: "pipe" });
  return person;
}

/** Fills in and sends the sign-in form that the page shows. */
export async function signIn(page: Page, { email, password }: Person) {
  await field(page, "Email address").fill(email);
  await field(page, "Password").fill(password);
  await button(page, "Sign in").click();
}

/** Signing out loads a new document, which would lose whatever was typed before it came. */
export async function signOut(page: Page, by = "Sign out") {
  await Promise.all([page.waitForEvent("load"), button(page, by).click()]);
}

/** A new browser, in which the person has signed in on the way to `path`. */
export async function browseAs(server: Server, person: Person, path = "/"): Promise<Page> {
  const page = await openBrowser(server);
  await page.goto(path);
  await signIn(page, person);
  await page.waitForURL(path);
  return page;
}

export async function setupLink(server: Server): Promise<string> {
  const find = () => /http\S+\/welcome#\S+(?=\s)/.exec(server.printed())?.[0] ?? "";
  await expect.poll(find).not.toBe("");
  return find();
}

/** A new browser, signed in to the first account by the link that the server printed. */
export async function browseAsOwner(server: Server, path = "/"): Promise<Page> {
  const page = await openBrowser(server);
  await page.goto(await setupLink(server));
  await button(page, "Get started").click();
  await expectShown(heading(page, "Your quizzes"));
  if (path !== "/") await page.goto(path);
  return page;
}
