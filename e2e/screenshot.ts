// Makes the README's picture from the demo: `npm run screenshot`.
import { join } from "node:path";
import { test } from "vitest";
import { button, expectShown, heading } from "./support/browser.ts";
import { browseAsOwner } from "./support/people.ts";
import { openRun, press, pressFor } from "./support/practice.ts";
import { serverForTest } from "./support/server.ts";

const PICTURE = join(import.meta.dirname, "../docs/practice.png");

test("the player, a few questions into a run", async () => {
  const page = await browseAsOwner(await serverForTest({ flags: ["--demo"] }));
  await page.setViewportSize({ width: 1120, height: 700 });
  await openRun(page);
  for (const [index, keys] of [["c"], ["a", "c", "d"], ["b"]].entries()) {
    await expectShown(heading(page, `Question ${index + 1} of 8`));
    await pressFor(page, index < 2 ? "Right" : "Wrong", ...keys, "Enter");
    await press(page, "Enter");
  }
  await expectShown(heading(page, "Question 4 of 8"));
  await pressFor(page, "Right", "a", "Enter");
  await expectShown(button(page, "4, Right"));
  await page.screenshot({ path: PICTURE, fullPage: true });
});
