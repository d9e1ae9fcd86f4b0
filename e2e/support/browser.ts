import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import {
  type Browser,
  type BrowserContext,
  type BrowserContextOptions,
  type ConsoleMessage,
  chromium,
  type Locator,
  type Page,
} from "playwright-core";
import { afterAll, expect, onTestFinished } from "vitest";
import type { Server } from "./server.ts";

/** Only ends a hang. */
const PATIENCE_MS = 20_000;
/** For what follows a timer of the app's, or many seconds of work. Either would leave little of the usual patience. */
export const LONG_WAIT = { timeout: 60_000 };

/**
 * Hours ahead of UTC, such that it is about noon in the browser: no test then meets a midnight or a change to summer
 * time. It is never 0, which would hide a wrong sign.
 */
export const UTC_OFFSET_HOURS = 12 - new Date().getUTCHours() || 1;
/** These names have the sign the other way round. */
export const timeZone = `Etc/GMT${UTC_OFFSET_HOURS > 0 ? "-" : "+"}${Math.abs(UTC_OFFSET_HOURS)}`;

declare global {
  var lastToast: string | undefined;
  var doublesKeys: boolean | undefined;
}

/** A toast removes itself, perhaps before a busy test gets to look. */
function rememberToasts() {
  new MutationObserver(() => {
    window.lastToast = document.querySelector(".toast")?.textContent ?? window.lastToast;
  }).observe(document, { subtree: true, childList: true, characterData: true });
}

/** A test presses Enter again sooner than anyone could read. With another key between, the app takes both as meant. */
function meanEveryKey() {
  addEventListener("keyup", () => window.doublesKeys || dispatchEvent(new KeyboardEvent("keydown", { key: "Shift" })));
}

function findChromium(): string {
  const folders = (process.env.PATH ?? "").split(delimiter);
  // The shell is the same engine without a browser's own windows, which cost more than most of the tests.
  const onPath = ["chromium-headless-shell", "chromium"].flatMap((name) => folders.map((folder) => join(folder, name)));
  const found = process.env.CHROMIUM || onPath.find((file) => existsSync(file));
  if (!found) throw new Error("The browser tests need `chromium` on the path, or its place in CHROMIUM.");
  return found;
}

/** A test may make the server fail at an exam's saves, which the page then repeats. */
const isFailedSave = (message: ConsoleMessage) =>
  /status of 50[37]/.test(message.text()) && /\/attempts\/\d+\/answers\//.test(message.location().url);

let browser: Promise<Browser> | undefined;
afterAll(async () => (await browser)?.close());

/** Chromium logs each refusal of the API, and each call made offline, though the app expects and handles those. */
const isRefusal = (message: ConsoleMessage) =>
  /status of 4\d\d|ERR_INTERNET_DISCONNECTED/.test(message.text()) &&
  /\/(app\/api\/|api\/v1\/|lti\/|assets\/(katex|mhchem|codeMirror))/i.test(message.location().url);

const launching = () => ({ executablePath: findChromium(), args: ["--disable-gpu", "--disable-quic"] });

const settings = (baseURL: string) => ({
  baseURL,
  locale: "en-GB",
  timezoneId: timeZone,
  viewport: { width: 1280, height: 900 },
  permissions: ["clipboard-read", "clipboard-write"],
});

/** An uncaught exception fails the test, as does an error in the console, where violations of the content security policy go. */
async function watched(context: BrowserContext, isExpected: (message: ConsoleMessage) => boolean): Promise<Page> {
  context.setDefaultTimeout(PATIENCE_MS);
  await context.addInitScript(rememberToasts);
  await context.addInitScript(meanEveryKey);

  const errors: string[] = [];
  context.on("weberror", (thrown) => errors.push(String(thrown.error())));
  context.on("console", (message) => {
    if (message.type() !== "error" || isRefusal(message) || isExpected(message)) return;
    errors.push(`${message.text()} (${message.location().url})`);
  });
  onTestFinished(async () => {
    await context.close();
    expect(errors).toEqual([]);
  });
  return context.newPage();
}

/**
 * A tab with no cookies, which lasts as long as the running test. It has no service worker, as on a plain `http` address:
 * one would answer requests that a test means to intercept, and the app would make others in the background.
 */
export async function openBrowser(server: Server, options?: BrowserContextOptions): Promise<Page> {
  browser ??= chromium.launch(launching());
  const context = await (await browser).newContext({ ...settings(server.url), ...options });
  // Playwright's own way to block them throws in a sandboxed frame.
  await context.addInitScript(() => Reflect.deleteProperty(Navigator.prototype, "serviceWorker"));
  return watched(context, isFailedSave);
}

/** A browser with its profile in this folder, and with service workers. Its calls to the server may fail. */
export async function openProfile(url: string, folder: string): Promise<Page> {
  const context = await chromium.launchPersistentContext(folder, { ...launching(), ...settings(url) });
  const isCutOff = (message: ConsoleMessage) =>
    message.text().includes("net::ERR_") && /\/(app\/api\/|health$)/.test(message.location().url);
  return watched(context, isCutOff);
}

type Scope = Page | Locator;

export const button = (scope: Scope, name: string) => scope.getByRole("button", { name, exact: true });
export const link = (scope: Scope, name: string) => scope.getByRole("link", { name, exact: true });
export const heading = (scope: Scope, name: string) => scope.getByRole("heading", { name, exact: true });
export const field = (scope: Scope, label: string) => scope.getByLabel(label, { exact: true });
export const card = (page: Page, name: string) => page.getByRole("region", { name, exact: true });
export const row = (scope: Scope, text: string) => scope.getByRole("listitem").filter({ hasText: text });
export const tableRow = (scope: Scope, text: string) => scope.getByRole("row").filter({ hasText: text });
export const dialog = (page: Page) => page.getByRole("dialog");

/** The text of a box that is there to be copied. */
export const snippet = (scope: Scope, name: string) =>
  scope.getByRole("figure", { name, exact: true }).locator("code").innerText();

export const expectShown = (locator: Locator, wait?: typeof LONG_WAIT) =>
  expect.poll(() => locator.isVisible(), { message: `${locator} is shown`, ...wait }).toBe(true);

export const expectGone = (locator: Locator) =>
  expect.poll(() => locator.count(), { message: `${locator} is gone` }).toBe(0);

export const expectText = (locator: Locator, text: string) => expect.poll(() => locator.innerText()).toContain(text);

export const expectFocused = (locator: Locator) => expectShown(locator.and(locator.page().locator(":focus")));

/** The latest toast says this, whether or not it is still shown. */
export const expectToast = (page: Page, text: string, wait?: typeof LONG_WAIT) =>
  expect.poll(() => page.evaluate(() => window.lastToast ?? ""), wait).toContain(text);

/** Clears the toast away, unless it has gone by itself. */
export const dismissToast = (page: Page) =>
  button(page, "Dismiss").evaluateAll((buttons: HTMLElement[]) => buttons[0]?.click());

/** Calls the API as the page's own scripts would, with its cookie. */
export function fetchIn(page: Page, method: string, path: string, body?: unknown) {
  return page.evaluate(
    async ({ method, path, body }) => {
      const response = await fetch(path, { method, headers: { "Content-Type": "application/json" }, body });
      return { status: response.status, body: (await response.json()) as Record<string, unknown> };
    },
    { method, path, body: JSON.stringify(body) },
  );
}
