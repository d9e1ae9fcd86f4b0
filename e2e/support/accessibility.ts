import { join } from "node:path";
import axe from "axe-core";
import type { Page } from "playwright-core";
import { expect } from "vitest";

const LOOKS = [
  { name: "dark", colorScheme: "dark", width: 1280, height: 900 },
  { name: "phone", colorScheme: "light", width: 360, height: 740 },
  { name: "light", colorScheme: "light", width: 1280, height: 900 },
] as const;

export const RULES = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"];

/**
 * What the page shows now passes axe and scrolls only downwards: in the light, in the dark, and on a phone.
 * With `E2E_SCREENSHOTS` set to a folder, each look is saved there under `name`.
 */
export async function expectAccessible(page: Page, name: string) {
  await page.locator("h1").waitFor();
  await expect.poll(() => page.locator("[aria-busy]").count()).toBe(0);
  await page.evaluate(axe.source);

  for (const look of LOOKS) {
    await page.emulateMedia({ colorScheme: look.colorScheme });
    await page.setViewportSize(look);
    const folder = process.env.E2E_SCREENSHOTS;
    if (folder) {
      const fullPage = (await page.getByRole("dialog").count()) === 0;
      await page.screenshot({ path: join(folder, `${name}-${look.name}.png`), fullPage });
    }
    expect.soft(await page.evaluate(violations, RULES), `${name}, ${look.name}`).toEqual([]);
    expect.soft(await page.evaluate(overflowing), `${name}, ${look.name}: too wide`).toEqual([]);
  }
}

export async function violations(rules: string[]): Promise<string[]> {
  const { violations } = await (window as unknown as { axe: typeof axe }).axe.run({ runOnly: rules });
  return violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id} at ${node.html}: ${node.failureSummary}`));
}

function overflowing(): string[] {
  const boxes = [...document.querySelectorAll("html, dialog[open], .card")];
  return boxes.filter((box) => box.scrollWidth > box.clientWidth).map((box) => `${box.localName}.${box.className}`);
}
