import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import { expectAccessible } from "../support/accessibility.ts";
import { button, expectFocused, expectShown, expectText, field, row } from "../support/browser.ts";
import {
  expectToEarn,
  expectValue,
  fillIn,
  openEditor,
  openQuestion,
  pickType,
  preview,
  publish,
} from "../support/editor.ts";

/** The preview is a moment behind the typing, and forgets an answer to choices that have since changed. */
const expectPreviewOf = (page: Page, lastTyped: string) => expectText(preview(page), lastTyped);

test("multiple choice is written by keyboard, tried and published", async () => {
  const { page } = await openEditor();
  await expectAccessible(page, "editor-new");
  await field(page, "Choice 1").focus();
  await page.keyboard.type("Mercury\nVenus\nMars");
  await field(page, "B is right").check();
  await button(page, "Add feedback").click();
  await fillIn(page, {
    "Feedback on choice 1": "It is the nearest, but has no air to hold the heat.",
    Explanation: "Its thick air traps the heat.",
    Question: "Which planet is the hottest?",
  });
  await expectPreviewOf(page, "the hottest");

  await preview(page).getByRole("radio", { name: "Mercury" }).check();
  await expectAccessible(page, "mcq-player");
  await expectToEarn(page, 0);
  await expectText(row(preview(page), "Mercury"), "no air to hold the heat");
  await expectText(row(preview(page), "Venus"), "Right, but not picked");
  await expectText(preview(page), "Its thick air traps the heat.");
  await expectAccessible(page, "mcq-review");

  await button(page, "Try again").click();
  await button(page, "Clear my choice").click();
  await page.keyboard.press("ArrowDown");
  await expectToEarn(page, 100);
  expect(await publish(page)).toEqual({
    prompt: "Which planet is the hottest?",
    choices: [
      { text: "Mercury", correct: false, feedback: "It is the nearest, but has no air to hold the heat." },
      { text: "Venus", correct: true },
      { text: "Mars", correct: false },
    ],
  });
});

test("several right choices earn their weights, which are typed in percent", async () => {
  const { page } = await openEditor();
  await fillIn(page, { "Choice 1": "2", "Choice 2": "3", "Choice 3": "4" });
  for (const letter of "AB") await field(page, `${letter} is right`).check();
  await field(page, "Scoring").selectOption("weighted");
  await fillIn(page, { "Weight of choice 1, in %": "700", "Weight of choice 2, in %": "30%", Question: "Primes?" });
  await expectPreviewOf(page, "Choice 1: Its weight must be from -100 to 100%.");
  await field(page, "Weight of choice 1, in %").fill("70");

  await preview(page).getByRole("checkbox", { name: "A 2" }).check();
  await expectToEarn(page, 70);
  await expectAccessible(page, "mcq-weighted");
  expect(await publish(page)).toMatchObject({ choices: [{ weight: 0.7 }, { weight: 0.3 }, { text: "4" }] });
});

test("a short answer shows how a number is read, before and after it is graded", async () => {
  const { page } = await openEditor();
  await pickType(page, "Short answer");
  await field(page, "Kind of answer 1").selectOption("number");
  await fillIn(page, { "Answer 1": "12 742", "Give or take": "50,5", Unit: "km" });
  await button(page, "Add answer").click();
  await button(page, "Add credit and feedback").click();
  await field(page, "Answer 2").fill("6371");
  await field(page, "Credit, in %").last().fill("50");
  await fillIn(page, { "Feedback on answer 2": "That is its radius.", Question: "How wide is the Earth?" });
  await expectPreviewOf(page, "How wide");

  const answer = field(page, "Your answer, as a number");
  await answer.fill("far");
  await expectText(preview(page), "Not read as a number");
  await answer.fill("12,700 km");
  await button(preview(page), "12\u202f700").click();
  await expectText(preview(page), "Read as 12\u202f700 with the unit “km”");
  await expectAccessible(page, "short-player");
  await expectToEarn(page, 100);
  await button(page, "Try again").click();
  await answer.fill("6,371");
  await expectToEarn(page, 50);
  for (const text of ["Read as 6371", "That is its radius.", "12742 ± 50.5 km"]) await expectText(preview(page), text);
  await expectAccessible(page, "short-review");

  expect(await publish(page)).toEqual({
    prompt: "How wide is the Earth?",
    answers: [
      { number: 12742, tolerance: 50.5, unit: "km" },
      { number: 6371, credit: 0.5, feedback: "That is its radius." },
    ],
  });
});

test("selected words become blanks: typed, numeric and a dropdown", async () => {
  const { page } = await openEditor();
  await pickType(page, "Fill in the blanks");
  const text = field(page, "Text");
  await text.fill("Water boils at 100 degrees, and turns into steam, which is a gas.");
  for (const word of ["steam", "100", "gas"]) {
    await text.evaluate((area: HTMLTextAreaElement, word) => {
      area.setSelectionRange(area.value.indexOf(word), area.value.indexOf(word) + word.length);
    }, word);
    await button(page, "Make a blank").click();
  }
  const blank = (number: number) => page.getByRole("group", { name: `Blank ${number}` });
  await expectValue(field(blank(2), "Answer 1"), "steam");
  await field(blank(1), "Kind of answer 1").selectOption("number");
  await field(blank(3), "Filled in by").selectOption("dropdown");
  await field(blank(3), "Choice 2").fill("liquid");
  await expectPreviewOf(page, "liquid");

  await fillIn(preview(page), { "Blank 1": "1e2", "Blank 2": "ice" });
  await field(preview(page), "Blank 3").selectOption({ label: "gas" });
  await expectText(preview(page), "Blank 1: Read as 100");
  await expectAccessible(page, "cloze-player");
  await expectToEarn(page, 67);
  expect(await row(preview(page), "ice").innerText()).toMatch(/Not right\s+Right answer\s+steam/);
  await expectAccessible(page, "cloze-review");

  expect(await publish(page)).toEqual({
    prompt: "Water boils at {{1}} degrees, and turns into {{2}}, which is a {{3}}.",
    blanks: [
      { answers: [{ number: 100 }] },
      { answers: [{ text: "steam" }] },
      {
        choices: [
          { text: "gas", correct: true },
          { text: "liquid", correct: false },
        ],
      },
    ],
  });
});

test("matching is written with a decoy, tried and published", async () => {
  const { page } = await openEditor();
  await pickType(page, "Matching");
  await field(page, "Prompt 1").focus();
  await page.keyboard.type("Iron\nFe\nLead\nPb");
  await button(page, "Add decoy").click();
  await page.keyboard.type("Ld");
  await field(page, "Question").fill("Give each metal its symbol.");
  await expectPreviewOf(page, "its symbol");

  await field(preview(page), "Iron").selectOption({ label: "Fe" });
  await field(preview(page), "Lead").selectOption({ label: "Ld" });
  await expectAccessible(page, "match-player");
  await expectToEarn(page, 50);
  expect(await row(preview(page), "Lead").innerText()).toMatch(/Ld\s+Not right\s+Right answer\s+Pb$/);
  await expectAccessible(page, "match-review");

  expect(await publish(page)).toEqual({
    prompt: "Give each metal its symbol.",
    pairs: [
      { prompt: "Iron", target: "Fe" },
      { prompt: "Lead", target: "Pb" },
    ],
    decoys: ["Ld"],
  });
});

test("targets that a dropdown cannot show are listed in full, and picked by letter", async () => {
  const { page, pool } = await openEditor();
  const pairs = [
    { prompt: "A circle", target: "$\\pi r^2$" },
    { prompt: "A triangle", target: "$\\frac{bh}{2}$" },
  ];
  await openQuestion(page, pool, { type: "match", format: "markdown", config: { prompt: "Areas", pairs } });
  await expect.poll(() => preview(page).getByRole("listitem").locator(".katex").count()).toBe(2);
  expect(await field(preview(page), "A circle").innerText()).toMatch(/A\. .+\nB\. /);
  await expectAccessible(page, "match-maths");
});

test("ordering is answered by keyboard or by dragging, and published", async () => {
  const { page } = await openEditor();
  await pickType(page, "Ordering");
  await field(page, "Item 1").focus();
  await page.keyboard.type("Egg\nCaterpillar\nButterfly\nPupa");
  await button(page, "Move item 4 up").click();
  await expectFocused(button(page, "Move item 3 up"));
  await field(page, "Question").fill("Order the stages of a life.");
  await expectPreviewOf(page, "of a life");

  const stages = ["Egg", "Caterpillar", "Pupa", "Butterfly"];
  for (const stage of stages) {
    await button(page, `Move ${stage} down`).focus();
    for (const _ of stages) await page.keyboard.press("Enter");
    await expectFocused(button(page, `Move ${stage} down`));
  }
  await expectShown(page.getByText("Butterfly is now 4 of 4."));
  await expectAccessible(page, "order-player");
  await expectToEarn(page, 100);

  await button(page, "Try again").click();
  await row(preview(page), "Pupa").dragTo(row(preview(page), "Caterpillar"));
  await page.getByLabel("Give partial credit").check();
  await expectToEarn(page, 83);
  await expectText(row(preview(page), "Out of place").first(), "Pupa");
  await expectAccessible(page, "order-review");

  await button(page, "Try again").click();
  await button(page, "Clear my order").click();
  await expectToEarn(page, 0);
  expect(await publish(page)).toEqual({ prompt: "Order the stages of a life.", items: stages, policy: "pairs" });
});

test("an open answer is left to a person, and shows its model answer", async () => {
  const { page } = await openEditor();
  await pickType(page, "Open answer");
  const config = { prompt: "Why is the sky blue?", reference: "Air scatters blue light most.", rubric: "Scattering" };
  await fillIn(page, { "Model answer": config.reference, Rubric: config.rubric, Question: config.prompt });
  await field(page, "Your answer").fill("It mirrors the sea.");
  await expectText(preview(page), "4 words");
  await expectAccessible(page, "open-player");

  await button(page, "Check answer").click();
  for (const text of ["A person grades this answer.", config.reference]) await expectText(preview(page), text);
  await expectAccessible(page, "open-review");
  expect(await publish(page)).toEqual(config);
});

test("choices and dropdowns can be kept in their order, and stay so while the text is edited", async () => {
  const { page, pool } = await openEditor();
  const choices = [{ text: "small", correct: true }, { text: "large" }];
  for (const [label, question] of [
    ["Question", { type: "mcq", config: { prompt: "Which size?", choices } }],
    ["Text", { type: "cloze", config: { prompt: "It is {{1}}.", blanks: [{ choices }] } }],
  ] as const) {
    await openQuestion(page, pool, question);
    await field(page, "Never shuffle the choices").check();
    await field(page, label).fill(`${question.config.prompt} Pick one.`);
    await expectAccessible(page, `${question.type}-kept-order`);
    expect(await publish(page, 2)).toMatchObject({ shuffle: false });
  }
});
