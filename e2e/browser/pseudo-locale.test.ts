import { expect, test } from "vitest";
import { expectShown, openBrowser } from "../support/browser.ts";
import { settled } from "../support/languages.ts";
import { inPseudoLocale } from "../support/pseudo-locale.ts";
import { serverForTest } from "../support/server.ts";

/** Only ends a hang. */
const WHOLE_APP_MS = 400_000;
const NAMES = ["Quizhall", "Markdown", "Moodle", "Canvas", "Anki", "Excel", "English", "Français", "Deutsch"];
/** The manual and the API's reference are in English, and the rest are downloads. */
const NO_PAGE = /^\/(docs|swagger|app|api|openapi)\b/;

const kindOf = (path) => path.replace(/\?.*/, "").replace(/\d+/g, "N");

test.each([
  ["teacher", 0, 25],
  ["student", 1, 5],
])(
  "every page that the demo's %s can reach takes its words from the catalogues",
  async (_, position, atLeast) => {
    const server = await serverForTest({ flags: ["--demo"] });
    const linkOf = () => server.printed().match(/http\S+\/welcome#\S+(?=\s)/g)?.[position];
    await expect.poll(linkOf).toBeDefined();
    // What the server says is then French, so an English word is never taken for one of its.
    const page = await openBrowser(server, { locale: "fr-FR" });
    const bypassing = await inPseudoLocale(page, NAMES);
    await page.goto(linkOf());
    await page.locator("input[type=password]").fill("un long mot de passe");
    await page.keyboard.press("Enter");
    await expectShown(page.locator(".top-links a[aria-current]"));

    const paths = new Map([["/", "/"]]);
    for (const path of paths.values()) {
      await page.evaluate((path) => history.pushState(null, "", path), path);
      await page.evaluate(() => new Promise(requestAnimationFrame));
      await settled(page);
      await page.locator("details").evaluateAll((all) => all.map((details) => details.toggleAttribute("open", true)));
      await settled(page);
      expect.soft(await bypassing(), path).toEqual([]);
      const links = await page
        .locator("a[href^='/']")
        .evaluateAll((all) => all.map((link) => link.getAttribute("href")));
      for (const link of links) if (!NO_PAGE.test(link) && !paths.has(kindOf(link))) paths.set(kindOf(link), link);
    }
    expect(paths.size).toBeGreaterThanOrEqual(atLeast);

    await page.evaluate(() => document.querySelector("main").append("Forgotten wording"));
    expect(await bypassing()).toEqual(["Forgotten wording"]);
  },
  WHOLE_APP_MS,
);
