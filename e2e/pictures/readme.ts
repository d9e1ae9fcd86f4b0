import { test } from "vitest";
import { button, expectShown, heading } from "../support/browser.ts";
import { browseAsOwner } from "../support/people.ts";
import { takePicture, wholePage } from "../support/pictures.ts";
import { openRun, press, pressFor } from "../support/practice.ts";
import { serverForTest } from "../support/server.ts";

test("the demo's player, a few questions into a run", async () => {
  const page = await browseAsOwner(await serverForTest({ flags: ["--demo"] }));
  await page.setViewportSize({ width: 1120, height: 900 });
  await openRun(page, { poolId: undefined, quiz: "http-essentials" });
  for (const [index, keys] of [["c"], ["a", "c", "d"], ["b"]].entries()) {
    await expectShown(heading(page, `Question ${index + 1} of 8`));
    await pressFor(page, index < 2 ? "Right" : "Wrong", ...keys, "Enter");
    await press(page, "Enter");
  }
  await expectShown(heading(page, "Question 4 of 8"));
  await pressFor(page, "Right", "a", "Enter");
  await expectShown(button(page, "4, Right"));
  await takePicture("practice", ...wholePage(page));
});
