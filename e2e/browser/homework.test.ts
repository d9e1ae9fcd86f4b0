import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import { expectAccessible } from "../support/accessibility.ts";
import { button, card, dialog, expectGone, expectShown, expectText, field, link } from "../support/browser.ts";
import { call, classroomWith } from "../support/classroom.ts";
import { intercept } from "../support/intercept.ts";
import { addPerson, browseAs } from "../support/people.ts";
import { cell, expectSaving, handIn, inMinutes, start } from "../support/sitting.ts";

const short = (prompt: string, ...answers: object[]) => ({ type: "short", config: { prompt, answers } });

const CART = {
  type: "parts",
  format: "markdown",
  points: 6,
  variables: [
    { name: "a", choose: [2] },
    { name: "v", formula: "3*a" },
    { name: "E", formula: "v^2" },
  ],
  hints: ["Speed is $a t$.", "The mass is 2 kg."],
  explanation: "It reaches [[v]] m/s.",
  config: {
    prompt: "A cart starts from rest at [[a]] m/s².",
    parts: [
      {
        ...short("Its speed after 3 s?", { formula: "v" }, { number: 5, credit: 0, feedback: "Multiply." }),
        gives: "v",
      },
      short("Its energy, at 2 kg?", { formula: "E" }),
      { type: "open", config: { prompt: "What did you neglect?" } },
    ],
  },
};

const PORTS = {
  type: "cloze",
  points: 4,
  hints: ["Both are below 100."],
  config: {
    prompt: "HTTP has port {{1}}, and SSH has {{2}}.",
    blanks: [80, 22].map((number) => ({ answers: [{ number }] })),
  },
};

const SQUARE = short("Expand (x + 1)².", { expression: "x^2 + 2*x + 1", symbols: ["x"] });

async function homework(...questions: object[]) {
  const school = await classroomWith([]);
  const { server, teacher, classroom, poolId, questionIds } = school;
  for (const question of questions) {
    questionIds.push((await call(teacher, "POST", `/pools/${poolId}/questions`, question)).id);
  }
  const sam = addPerson(server, "Sam");
  await call(teacher, "POST", `${classroom}/students`, { email: sam.email, name: "Sam" });
  const settings = { tries: 3, tryPenalty: 25, showKeys: "close", closesAt: inMinutes(3000) };
  const exercise = await school.startEvaluation(settings, "Week 3", "exercise");
  return { ...school, sam, exercise, page: await browseAs(server, sam, `/exams/${exercise.id}`) };
}

const says = (page: Page, text: string) => expectShown(page.getByText(text));
const blank = (page: Page, number: number) => field(page, `Blank ${number}`);
const part = (page: Page, position: number) => page.getByRole("main").getByRole("textbox").nth(position);

async function check(page: Page, outcome: string) {
  await button(page, "Check").click();
  await says(page, outcome);
}

test("a student checks a question of parts, is given hints, and sees the keys only after the close", async () => {
  const { page, teacher, exercise } = await homework(CART, SQUARE);
  await says(page, "Costs 25% of the question’s points");
  await says(page, "Shown after the close");
  await expectAccessible(page, "homework-lobby");
  const attempt = await start(page);
  await says(page, "You have 3 tries left. A wrong check costs 1.5 points.");

  await part(page, 0).fill("5");
  await part(page, 1).fill("25");
  await expectShown(page.getByRole("button", { name: /^1, partly answered/ }));
  await check(page, "You have 2 tries left.");
  for (const text of ["Multiply.", "your own earlier result", "Speed is"]) await says(page, text);
  await expectGone(page.getByText("The mass is 2 kg."));
  await expectAccessible(page, "homework-wrong");

  await part(page, 0).fill("6");
  await expectGone(page.getByText("your own earlier result"));
  await part(page, 1).fill("36");
  await check(page, "All that can be checked is right.");
  await page.reload();
  await says(page, "1 wrong check cost 1.5 points.");
  expect(await Promise.all([0, 1, 2].map((position) => part(page, position).isEditable()))).toEqual([
    false,
    false,
    true,
  ]);
  await expectAccessible(page, "homework-right");

  await cell(page, 2).click();
  await part(page, 0).fill("x² + 1");
  await check(page, "That is not right.");
  await button(page, "Hand in…").click();
  await expectText(dialog(page), "Partly answered");
  await expectText(dialog(page), "Not right yet");
  await button(page, "Keep working").click();
  await part(page, 0).fill("x² + (2x");
  await button(page, "Hand in…").click();
  await expectText(dialog(page), "The algebra cannot be read");
  await button(page, "Keep working").click();
  await part(page, 0).fill("x² + 2x + 1");
  await handIn(page);

  await link(page, "See your results").click();
  await says(page, "The right answers are shown once it has closed for everyone.");
  await expectText(card(page, "Question 1"), "2 tries were used. 1 wrong check cost 1.5 points.");
  await expectGone(page.getByText("It reaches 6 m/s."));
  await expectAccessible(page, "homework-review");
  await exercise.move("close");
  await page.reload();
  await says(page, "It reaches 6 m/s.");
  const { outcome } = await call<{ outcome: { total: number } }>(teacher, "GET", `${attempt}/script`);
  expect(outcome.total).toBe(4 - 1.5 + 0.75);
  await teacher.goto(`${attempt}/script`);
  await says(teacher, "2 tries were used.");
});

test("a check whose reply is lost, and which is pressed again, costs one try", async () => {
  const { page } = await homework(PORTS);
  await start(page);
  let lost = 0;
  await intercept(page, "**/check?*", async (route) => {
    await route.fetch();
    lost++;
    await route.abort("internetdisconnected");
  });
  await blank(page, 1).fill("80");
  await blank(page, 2).fill("21");
  await button(page, "Check").dblclick();
  await says(page, "It counts only once.");
  await expectAccessible(page, "homework-lost-reply");
  await blank(page, 2).fill("23");
  await expectSaving(page, "Saved");
  const before = lost;
  await button(page, "Check").click();
  await expect.poll(() => lost).toBeGreaterThan(before);
  await page.unrouteAll({ behavior: "wait" });
  await says(page, "Both are below 100.");
  await says(page, "You have 2 tries left.");

  await check(page, "You have 1 try left.");
  await blank(page, 2).fill("24");
  await check(page, "You have no tries left, so what was checked is final.");
  expect(await blank(page, 2).isEditable()).toBe(false);
  await expectGone(button(page, "Check"));
  await expectAccessible(page, "homework-no-tries");
});

test("a device that has not heard of a check cannot lose what was right", async () => {
  const { page, server, sam } = await homework(PORTS);
  const attempt = await start(page);
  await blank(page, 1).fill("80");
  await expectSaving(page, "Saved");
  const other = await browseAs(server, sam, attempt);
  await expect.poll(() => blank(other, 1).inputValue()).toBe("80");
  await check(page, "It is right so far.");
  await says(page, "You have 3 tries left.");
  await blank(other, 1).fill("8080");
  await expectShown(card(other, "Your other answer"));
  await says(other, "It is right so far.");
  expect([await blank(other, 1).inputValue(), await blank(other, 1).isEditable()]).toEqual(["80", false]);
  await expectSaving(other, "Saved");
});

test("a closing time proposes keys after the close, and the tries say what they mean", async () => {
  const { teacher: page, classroom } = await classroomWith([]);
  const { id } = await call(page, "POST", `${classroom}/evaluations`, { title: "Week 3", mode: "exercise" });
  await page.goto(`/evaluations/${id}/settings`);
  await says(page, "They see the keys after each attempt.");
  await field(page, "Closes").fill("2099-03-02T18:00");
  await says(page, "They see the keys once it has closed for everyone.");
  await page.getByText("Tries and keys").click();
  await field(page, "Tries at each question").fill("3");
  await field(page, "Cost of a wrong check, in percent").fill("12,5");
  await says(page, "Each wrong check costs 12.5% of the question’s points");
  await button(page, "Save settings").click();
  await says(page, "All saved");
  await expectAccessible(page, "homework-settings");
  expect(await call(page, "GET", `/evaluations/${id}`)).toMatchObject({
    tries: 3,
    tryPenalty: 12.5,
    showKeys: "close",
  });
});
