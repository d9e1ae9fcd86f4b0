import { join } from "node:path";
import type { Page } from "playwright-core";
import { expect } from "vitest";
import { readCatalogue } from "../../web/tools/messages/catalogues.ts";

/** Each text on the page that a person sees or a screen reader says, but for code and what is marked as English. */
export function textsShown(): string[] {
  const texts = [document.title];
  for (const element of document.body.querySelectorAll("*")) {
    if (element.closest('body [lang="en"], code, pre, kbd, noscript, .maths')) continue;
    const own = [...element.childNodes].filter((node) => node.nodeType === Node.TEXT_NODE);
    texts.push(own.map((node) => node.textContent).join(""));
    texts.push(...["aria-label", "title", "placeholder", "alt"].map((name) => element.getAttribute(name) ?? ""));
  }
  return texts.map((text) => text.trim()).filter(Boolean);
}

/** What is wider than its box, or a short label whose word is broken across lines. */
function cutOff(): string[] {
  const boxes = [...document.querySelectorAll("html, dialog[open], .card, .button, .badge, .top-links a")];
  const tooWide = boxes
    .filter((box) => box.scrollWidth > box.clientWidth + 1)
    .map((box) => box.textContent.slice(0, 60));
  const broken: string[] = [];
  for (const label of document.querySelectorAll(".button, .badge, nav a, label, th, h1, h2")) {
    for (const node of label.childNodes) {
      if (node.nodeType !== Node.TEXT_NODE || label.closest(".visually-hidden")) continue;
      for (const word of node.textContent?.matchAll(/\p{L}+/gu) ?? []) {
        const range = new Range();
        range.setStart(node, word.index);
        range.setEnd(node, word.index + word[0].length);
        if (range.getClientRects().length > 1) broken.push(word[0]);
      }
    }
  }
  return [...tooWide, ...broken];
}

export async function settled(page: Page) {
  await page.locator("h1").waitFor();
  await expect.poll(() => page.locator("[aria-busy]").count()).toBe(0);
}

/** The catalogues of one language, for a test that goes by the English words. */
export function catalogueOf(language: string) {
  const entries = (["server", "web"] as const).flatMap((domain) => readCatalogue(language, domain).items);
  const translations = new Map(
    entries.map(({ msgid, msgctxt, msgstr }) => [msgctxt ? `${msgctxt}|${msgid}` : msgid, msgstr[0]]),
  );
  const wordsOf = (texts: string[]) =>
    new Set(
      texts
        .join(" ")
        .replace(/\{\w+[,}]/g, " ")
        .toLowerCase()
        .match(/\p{L}{3,}/gu),
    );
  const own = wordsOf(entries.flatMap(({ msgstr }) => msgstr));
  const english = wordsOf(entries.map(({ msgid }) => msgid));

  return {
    say(text: string, values: Record<string, string | number> = {}): string {
      const translation = translations.get(text);
      if (!translation) throw new Error(`The catalogue of ${language} has no “${text}”.`);
      return translation.replace(/\{(\w+)\}/g, (_, name: string) => String(values[name]));
    },

    /** With `E2E_SCREENSHOTS` set to a folder, the page is saved there under `name`. */
    async expectTranslated(page: Page, name: string) {
      await settled(page);
      const folder = process.env.E2E_SCREENSHOTS;
      const fullPage = (await page.getByRole("dialog").count()) === 0;
      if (folder) await page.screenshot({ path: join(folder, `${language}-${name}.png`), fullPage });
      // An email address, and a zone's name such as Asia/Port Moresby, are the same in every language.
      const texts = (await page.evaluate(textsShown)).map((text) => text.replace(/\S+@\S+|^\w+\/[\w /+-]+$/g, ""));
      expect
        .soft(
          [...wordsOf(texts)].filter((word) => english.has(word) && !own.has(word)),
          `${name}: English`,
        )
        .toEqual([]);
      expect.soft(await page.evaluate(cutOff), `${name}: cut off`).toEqual([]);
      expect.soft(await page.locator("html").getAttribute("lang"), name).toBe(language);
    },
  };
}
