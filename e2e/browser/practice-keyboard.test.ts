import type { Locator, Page } from "playwright-core";
import { expect, test } from "vitest";
import { expectAccessible } from "../support/accessibility.ts";
import {
  button,
  dialog,
  expectFocused,
  expectGone,
  expectShown,
  expectText,
  field,
  heading,
  link,
  row,
} from "../support/browser.ts";
import { browseAsOwner } from "../support/people.ts";
import { browseSums, openRun, press, pressFor, serverWithEveryType } from "../support/practice.ts";

async function tabTo(page: Page, target: Locator) {
  await expectShown(target);
  for (let presses = 0; presses < 60; presses++) {
    if (await target.evaluate((element) => element === document.activeElement)) return;
    await press(page, "Tab");
  }
  throw new Error(`Tab never reaches ${target}.`);
}

const radio = (page: Page, name: string) => page.getByRole("radio", { name });

test.for([1280, 360])("a run of every type is taken by keyboard alone at %i px, across a reload", async (width) => {
  const page = await browseAsOwner(await serverWithEveryType());
  await page.setViewportSize({ width, height: 740 });
  const main = page.getByRole("main");

  await tabTo(page, link(page, "Practise Networks"));
  await press(page, "Enter");
  await tabTo(page, radio(page, "Random"));
  await press(page, "ArrowDown");
  await tabTo(page, field(page, "Shuffle the choices"));
  await press(page, "Space");
  await tabTo(page, button(page, "Start"));
  await pressFor(page, "Question 1 of 7", "Enter");
  await expectText(main, "<b>Mind</b> the -p.");
  expect(await main.locator("pre").innerText()).toBe("ssh -p 2222 host");

  await press(page, "Control+c", "Enter");
  await expectText(main, "Give an answer first.");
  expect(await main.locator(":checked").count()).toBe(0);
  await press(page, "c");
  await expectFocused(radio(page, "<img"));
  await pressFor(page, "Wrong", "ArrowDown", "Enter");
  await expectText(main, "That is only the default.");
  await expectText(main, "The option overrides the default.");

  await pressFor(page, "Question 2 of 7", "Enter");
  await pressFor(page, "Right", "1", "b", "2", "Shift+C", "Enter");

  await press(page, "Enter");
  await expectFocused(field(page, "Your answer"));
  await page.keyboard.type("dn");
  await page.reload();
  await expectFocused(field(page, "Your answer"));
  await expectText(main, "2 of 7 answered, 1 right");
  await pressFor(page, "Right", "End", "s", "Enter");

  await press(page, "Enter");
  await expectFocused(field(page, "Blank 1"));
  await pressFor(page, "Right", "8", "0", "Tab", "T", "Enter");

  await press(page, "Enter");
  await expectFocused(field(page, "SSH"));
  await pressFor(page, "Right", "t", "Tab", "f", "Enter");

  await pressFor(page, "Question 6 of 7", "Enter");
  const isScrambled = (await main.getByRole("listitem").first().innerText()).includes("Second");
  await tabTo(page, isScrambled ? row(main, "First").getByRole("button").first() : button(page, "Keep this order"));
  await press(page, "Enter");
  await pressFor(page, "Right", "Escape", "Enter");

  await press(page, "Enter");
  await expectFocused(field(page, "Your answer"));
  await page.keyboard.type("To swap\none out");
  await pressFor(page, "How well did you recall it?", "Control+Enter");
  await expectText(main, "So that each can change alone.");
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(width);
  await pressFor(page, "Right", "3");

  await pressFor(page, "Results", "Enter");
  await expectShown(heading(page, "6 of 7 right"));
  await expectShown(heading(page, "Question 2"));
  await press(page, "f");
  await expectGone(heading(page, "Question 2"));
  await expectShown(heading(page, "Question 1"));
  await pressFor(page, "Question 1 of 1", "r");
  await pressFor(page, "Right", "b", "Enter");
  await pressFor(page, "Results", "Enter");
  await expectText(main, "A run of mistakes is not among your scores.");
});

test("the player is accessible with each type, before and after its answer", async () => {
  const page = await browseAsOwner(await serverWithEveryType());
  await openRun(page, { timeLimitS: 3600 });
  await expectShown(heading(page, "Question 1 of 7"));
  await press(page, "a", "*");
  await expectShown(button(page, "1, Not answered, starred"));
  await expectAccessible(page, "run-question");
  await pressFor(page, "Wrong", "Enter");
  await expectAccessible(page, "run-feedback");
  await pressFor(page, "Question 2 of 7", "Enter");
  await pressFor(page, "Right", "a", "c", "Enter");
  for (const position of [3, 4, 5, 6]) {
    await press(page, "Enter");
    await expectShown(heading(page, `Question ${position} of 7`));
    await pressFor(page, "Wrong", "Escape", "0");
  }
  await press(page, "Enter");
  await button(page, "Show the answer").click();
  await expectFocused(heading(page, "How well did you recall it?"));
  await expectAccessible(page, "run-rating");
  await press(page, "?");
  await expectAccessible(page, "run-keys");
  await press(page, "Escape");
  await expectGone(dialog(page));
  await pressFor(page, "Wrong", "1");
  await pressFor(page, "Results", "Enter");
  await expectAccessible(page, "run-results");
});

test("arrows and the grid reach any of 1,000 questions", async () => {
  const page = await browseSums(1000);
  await openRun(page);
  await expectShown(heading(page, "Question 1 of 1,000"));
  await pressFor(page, "Question 2 of 1,000", "b", "ArrowRight");
  await pressFor(page, "Question 1 of 1,000", "ArrowLeft");
  expect(await radio(page, "Sum 3").isChecked()).toBe(true);
  await pressFor(page, "Question 999 of 1,000", "/", "End", "ArrowLeft", "Enter");
  await expectText(page.getByRole("main"), "What is 999 + 1?");
  await page.reload();
  await expectFocused(heading(page, "Question 999 of 1,000"));
});

test("keys that are characters can be turned off", async () => {
  const page = await browseSums(2);
  await openRun(page);
  await expectShown(heading(page, "Question 1 of 2"));
  await press(page, "?");
  await dialog(page).getByRole("checkbox").uncheck();
  await page.reload();
  await expectShown(heading(page, "Question 1 of 2"));
  await press(page, "a", "Enter");
  await expectText(page.getByRole("main"), "Give an answer first.");
});
