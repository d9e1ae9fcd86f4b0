// What the scripts in `pictures/` share. `npm run pictures` runs them all, and needs ImageMagick.
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Locator, Page } from "playwright-core";
import { button, dialog, expectShown, field, heading, openBrowser } from "./browser.ts";
import { setupLink } from "./people.ts";
import type { Server } from "./server.ts";

const DOCS = join(import.meta.dirname, "../../docs");
const MARGIN = 16;
/** About as wide as the manual's text, so that a picture is not scaled, and tall enough that nothing scrolls. */
const WINDOW = { width: 800, height: 1100 };

/** The text that a page of the manual tells its reader to paste. */
export function exampleIn(name: string): string {
  const [, indent = "", text] = /^( *)```text\n(.*?)```/ms.exec(readFileSync(join(DOCS, `${name}.md`), "utf8")) ?? [];
  if (!text) throw new Error(`${name}.md has no example.`);
  return text.replaceAll(new RegExp(`^${indent}`, "gm"), "");
}

export async function openWindow(server: Server, address: string): Promise<Page> {
  const page = await openBrowser(server);
  await page.setViewportSize(WINDOW);
  await page.goto(address);
  return page;
}

export async function fillInWelcome(server: Server, name: string): Promise<Page> {
  const page = await openWindow(server, await setupLink(server));
  await field(page, "Name (optional)").fill(name);
  await field(page, "Email address (optional)").fill(`${name.toLowerCase()}@example.org`);
  await field(page, "Password (optional)").fill(`${name}'s long password`);
  return page;
}

export async function getStarted(server: Server, name: string): Promise<Page> {
  const page = await fillInWelcome(server, name);
  await button(page, "Get started").click();
  await expectShown(heading(page, "Your quizzes"));
  return page;
}

export async function previewPasted(page: Page, text: string) {
  await button(page, "Import").click();
  await field(page, "Or paste them").fill(text);
  await button(page, "Preview").click();
}

async function edgesOf(part: Locator) {
  await expectShown(part);
  const box = await part.boundingBox();
  if (!box) throw new Error(`${part} has gone.`);
  return { left: box.x, top: box.y, right: box.x + box.width, bottom: box.y + box.height };
}

export const wholePage = (page: Page) =>
  [page.locator(".page > :first-child"), page.locator(".page > :visible").last()] as const;

/** Saves the smallest area that holds all of these parts as `docs/pictures/NAME.png`. */
export async function takePicture(name: string, first: Locator, ...others: Locator[]) {
  const page = first.page();
  const parts = [first, ...others];
  for (const part of parts) await expectShown(part);
  await page.mouse.move(0, 0);
  await page.evaluate(async () => {
    for (const toast of document.querySelectorAll<HTMLElement>(".toast")) toast.style.visibility = "hidden";
    if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
    scrollTo(0, 0);
    await Promise.allSettled(document.getAnimations().map(({ finished }) => finished));
  });
  const edges = await Promise.all(parts.map(edgesOf));
  // Around a dialog there is only the dimmed page.
  const margin = (await dialog(page).isVisible()) ? 0 : MARGIN;
  const x = Math.max(0, Math.min(...edges.map(({ left }) => left)) - margin);
  const y = Math.max(0, Math.min(...edges.map(({ top }) => top)) - margin);
  const width = Math.max(...edges.map(({ right }) => right)) + margin - x;
  const height = Math.max(...edges.map(({ bottom }) => bottom)) + margin - y;
  const input = await page.screenshot({ clip: { x, y, width, height } });
  // The pictures are compiled into the program, and a palette makes each about a third of the size.
  const file = join(DOCS, "pictures", `${name}.png`);
  execFileSync("convert", ["png:-", "-strip", "+dither", "-colors", "255", `png8:${file}`], { input });
}
