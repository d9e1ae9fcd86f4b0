import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import type { Locator, Page } from "playwright-core";
import { expect, test } from "vitest";
import { expectAccessible } from "../support/accessibility.ts";
import {
  button,
  card,
  dialog,
  expectFocused,
  expectGone,
  expectShown,
  expectText,
  fetchIn,
  field,
  heading,
  link,
  openBrowser,
} from "../support/browser.ts";
import { openHost } from "../support/card.ts";
import { call } from "../support/classroom.ts";
import { deviceFor, expectWorker } from "../support/device.ts";
import { expectValue } from "../support/editor.ts";
import { intercept } from "../support/intercept.ts";
import { addPerson, browseAs, signIn } from "../support/people.ts";
import { addPool, signedInTeacher } from "../support/pools.ts";
import { openRun, press, pressFor } from "../support/practice.ts";
import { serverForTest } from "../support/server.ts";

const UNITS = [{ text: "m/s", correct: true }, { text: "kg" }, { text: "km/h", correct: true }];
const FALL = {
  type: "parts",
  format: "markdown",
  variables: [
    { name: "g", choose: [9.81] },
    { name: "t", min: 2, max: 90 },
    { name: "v", formula: "g*t" },
  ],
  hints: ["Multiply [[g]] by the time.", "Then double it."],
  explanation: "It reaches [[v]] m/s.",
  config: {
    prompt: "A stone falls for [[t]] s, where g is [[g]] m/s².",
    parts: [
      {
        type: "short",
        gives: "v",
        config: { prompt: "How fast is it?", answers: [{ formula: "v", unit: "m/s", unitRequired: true }] },
      },
      { type: "short", weight: 2, config: { prompt: "Its momentum, at 2 kg?", answers: [{ formula: "2*v" }] } },
      {
        type: "cloze",
        config: { prompt: "A speed is in {{1}}.", shuffle: false, blanks: [{ multiple: true, choices: UNITS }] },
      },
      { type: "open", config: { prompt: "Why does it speed up?", reference: "Its weight pulls it." } },
    ],
  },
};
const SQUARE = { expression: "(x+1)^2/2", symbols: ["x"] };
const ALGEBRA = { type: "short", config: { prompt: "Half the square of x + 1?", answers: [SQUARE] } };
const IN_A_BLANK = { type: "cloze", config: { prompt: "Half of it is {{1}}.", blanks: [{ answers: [SQUARE] }] } };

const main = (page: Page) => page.getByRole("main");
const part = (scope: Page | Locator, label: string) => scope.getByRole("group", { name: `Part ${label}` });
const expression = (page: Page) => field(page, "Your answer, as an expression");
const secondsIn = async (page: Page) => Number(/falls for (\d+) s/.exec(await main(page).innerText())?.[1]);

async function publish(page: Page, ...questions: object[]) {
  await addPool(page, "Physics");
  for (const question of questions) await call(page, "POST", "/pools/1/questions", question);
}

async function tickSpeeds(scope: Page | Locator) {
  for (const name of ["m/s", "km/h"]) await scope.getByRole("checkbox", { name }).check();
}

test("parts are answered by keyboard, with hints, a carried error and a rating, in a Spanish browser", async () => {
  const { page } = await signedInTeacher();
  await publish(page, FALL);
  const devTools = await page.context().newCDPSession(page);
  const userAgent = await page.evaluate(() => navigator.userAgent);
  // The app has no Spanish, so its words are English, and its decimal mark is a comma.
  await devTools.send("Emulation.setUserAgentOverride", { userAgent, acceptLanguage: "es-ES,es" });
  await openRun(page, { repeatMissed: true });
  await expectText(main(page), "where g is 9,81 m/s²");
  await expectText(part(page, "b"), "40% of the question");
  const seconds = await secondsIn(page);

  await expectFocused(field(page, "Your answer, as a number with its unit"));
  await page.keyboard.type("7");
  await expectText(part(page, "a"), "Read as 7 with no unit yet");
  await page.keyboard.type(",5 m/s");
  await press(page, "Escape", "!");
  await expectText(main(page), "Multiply 9,81 by the time.");
  await page.reload();
  await expectText(main(page), "Multiply 9,81 by the time.");
  await expectGone(page.getByText("Then double it."));

  await press(page, "Enter");
  await expectText(main(page), "Parts b, c and d have no answer.");
  await expectFocused(part(page, "b").getByRole("textbox"));
  await page.keyboard.type("15");
  await press(page, "Enter", "a", "c");
  await expectText(part(page, "c"), "A, C");
  await part(page, "d").getByRole("textbox").fill("Gravity");
  await expectAccessible(page, "science-parts");
  await pressFor(page, "How well did you recall part d?", "Control+Enter");
  await expectText(part(page, "a"), "Not right");
  await expectText(part(page, "b"), "graded with your own earlier result");
  await pressFor(page, "Partly right: 80%", "3");
  await expectAccessible(page, "science-parts-review");

  await press(page, "Enter");
  await expectShown(heading(page, "Question 1 again"));
  expect(await secondsIn(page)).not.toBe(seconds);
  await expectShown(button(page, "Hint (2)"));
});

test("a mock exam has no hints, and a question that is only begun is not done", async () => {
  const { page } = await signedInTeacher();
  await publish(page, FALL);
  await openRun(page, { feedback: "end" });
  await part(page, "a").getByRole("textbox").fill("7 m/s");
  await expectText(main(page), "0 of 1 answered, 1 begun");
  await page.reload();
  await expectShown(button(page, "1, Some parts not answered"));
  await expectGone(page.getByRole("button", { name: "Hint" }));
  await button(page, "Finish").click();
  await expectText(dialog(page), "Some parts have no answer in question 1.");
  await expectFocused(button(page, "Keep going"));
});

test("algebra is typeset as it is typed, moves nothing, and is harmless with no network", async () => {
  const { page } = await signedInTeacher();
  await publish(page, ALGEBRA, IN_A_BLANK);
  await (await page.context().newCDPSession(page)).send("Emulation.setTouchEmulationEnabled", { enabled: true });
  await page.setViewportSize({ width: 360, height: 740 });
  await openRun(page);
  await expectText(main(page), "You may use x.");
  const place = await button(page, "Check").boundingBox();
  await expression(page).fill("(x+1)) / 2");
  await expectText(page.locator(".algebra-fault mark"), ")");
  expect(await button(page, "Check").boundingBox()).toEqual(place);

  await expression(page).fill("(x+1)2/2");
  await press(page, "ArrowLeft", "ArrowLeft", "ArrowLeft");
  await button(page, "Type ^ (power)").click();
  await expectValue(expression(page), "(x+1)^2/2");
  await expectFocused(expression(page));
  await expectShown(page.locator(".algebra-reading .mfrac"));
  expect(await button(page, "Check").boundingBox()).toEqual(place);
  await expectAccessible(page, "science-algebra");

  await intercept(page, "**/read-expression", (route) => route.abort("internetdisconnected"));
  await expression(page).fill("x²/2 + x + 0.5");
  await page.locator(".algebra-reading .mfrac").waitFor({ state: "hidden" });
  await pressFor(page, "Right", "Enter");
  await page.unroute("**/read-expression");

  await press(page, "Enter");
  await field(page, "Blank 1").fill("√x");
  await expectShown(page.locator(".algebra-reading .sqrt"));
  await expectAccessible(page, "science-algebra-blank");
  await pressFor(page, "Wrong", "Enter");
  await expectShown(main(page).locator(".mfrac"));
  await expectAccessible(page, "science-algebra-review");
});

test("a voter who is not signed in sees algebra typeset", async () => {
  const { server, page } = await signedInTeacher();
  await publish(page, ALGEBRA);
  const { id, code } = await call<{ id: number; code: string }>(page, "POST", "/polls", { questionId: 1 });
  await call(page, "PATCH", `/polls/${id}`, { open: true });
  const phone = await openBrowser(server);
  await phone.goto(`/vote/${code}`);
  await expression(phone).fill("(1+x)²/2");
  await expectShown(phone.locator(".algebra-reading .mfrac"));
  await button(phone, "Vote").click();
  await expectFocused(heading(phone, "Your vote is counted"));
  await page.goto(`/polls/${id}`);
  await call(page, "PATCH", `/polls/${id}`, { showTally: true, showKey: true, open: false });
  await expectShown(page.locator(".poll-row .mfrac"));
  await expectAccessible(page, "science-poll");
});

test("offline, a question has values and hints, and the server grades with those values", async () => {
  const server = await serverForTest();
  const lea = addPerson(server, "Lea");
  const desk = await browseAs(server, lea);
  await publish(desk, FALL);
  await fetchIn(desk, "PUT", "/app/api/pools/1/plan", {});
  const { page, line } = await deviceFor(server);
  await page.goto("/");
  await signIn(page, lea);
  await link(page, "Offline practice").click();
  await expectText(card(page, "On this device"), "1 question for today");
  await expectWorker(page);
  line.set("cut");

  await button(page, "Start today’s work in Physics").click();
  await button(page, "Hint (2)").click();
  await expectText(main(page), "Multiply 9.81 by the time.");
  await page.reload();
  await expectText(main(page), "Multiply 9.81 by the time.");
  const speed = (981 * (await secondsIn(page))) / 100;
  await part(page, "a").getByRole("textbox").fill(`${speed} m·s⁻¹`);
  await part(page, "b")
    .getByRole("textbox")
    .fill(String(2 * speed));
  await tickSpeeds(page);
  await part(page, "d").getByRole("textbox").fill("Gravity");
  await button(page, "Check").click();
  await expectText(part(page, "c"), "This part is right");
  await expectText(main(page), `It reaches ${speed} m/s.`);
  await pressFor(page, "The server will grade this", "4");
  await expectAccessible(page, "science-offline");

  line.set("up");
  await button(page, "Finish the run").click();
  const item = async () => (await fetchIn(desk, "GET", "/app/api/runs/1/items/1")).body;
  await expect.poll(item).toMatchObject({ outcome: "right", hints: ["Multiply 9.81 by the time."] });
});

test("the chat card asks parts and ticks, and a hint leaves what was typed", async () => {
  const { server, card, show, expectAccessible } = await openHost();
  const file = join(server.folder, "physics.json");
  await writeFile(file, JSON.stringify([FALL]));
  await server.quiz("questions", "load", file);
  await show({ action: "start", quiz_name: "physics" });
  await part(card, "a").getByRole("textbox").fill("7 m/s");
  await button(card, "Hint (2)").click();
  await expectText(card, "Multiply 9.81 by the time.");
  await part(card, "b").getByRole("textbox").fill("14");
  await tickSpeeds(card);
  await button(card, "Check").click();
  await expectText(card.getByRole("alert"), "These parts have no answer: d.");
  await expectAccessible("card-parts");
  await button(card, "Check").click();
  await expectShown(heading(card, "Part a. Wrong"));
  await expectText(card, "graded with your own earlier result");
  await button(card, "Well").click();
  await expectShown(heading(card, "Partly right: 80%"));
  await expectAccessible("card-parts-result");
});
