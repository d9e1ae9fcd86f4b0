import type { Locator } from "playwright-core";
import { expect, test } from "vitest";
import { button, expectGone, expectShown, expectText, field, heading } from "../support/browser.ts";
import { openHost } from "../support/card.ts";

const START = { action: "start", quiz_name: "networks", mode: "ordered" };

async function checkAndGoOn(card: Locator, verdict: string) {
  await button(card, "Check").click();
  await expectShown(heading(card, verdict));
  await button(card, "Next question").click();
}

test("the learner answers all six types in the card, and the model is kept informed", async () => {
  const { server, card, show, received, expectAccessible } = await openHost();
  const told = () => expect.poll(async () => (await received()).context);
  await show(START);
  await expectText(card, "<b>Mind</b> the -p.");
  await expectText(card, "<img src=x onerror=alert(1)>");
  expect(await card.locator("pre").innerText()).toBe("ssh -p 2222 host");
  await button(card, "Check").click();
  await expectText(card.getByRole("alert"), "Give an answer first.");
  await card.getByRole("radio", { name: /\b22$/ }).check();
  await expectAccessible("card-question");
  await card.page().keyboard.press("Enter");
  await expectShown(heading(card, "Wrong"));
  for (const words of [". 2222", "overrides the default", "That is only the default."]) await expectText(card, words);
  await expectAccessible("card-result");
  await button(card, "Explain this").click();
  await expect.poll(async () => (await received()).message).toBe("Please explain question 1 to me.");
  await button(card, "Next question").click();

  for (const name of ["SSH", "SMTP"]) await card.getByRole("checkbox", { name }).check();
  await checkAndGoOn(card, "Right");
  expect(await card.locator("strong").innerText()).toBe("names");
  await told().toContain('"position":3');
  await told().not.toContain("DNS");
  await card.getByRole("textbox").fill("dns");
  await checkAndGoOn(card, "Right");

  await field(card, "Blank 1").fill("80");
  await card.getByRole("combobox", { name: "Blank 2" }).selectOption("UDP | [raw]");
  await expectAccessible("card-cloze");
  await checkAndGoOn(card, "Partly right: 50%");

  for (const [name, target] of Object.entries({ SSH: "twenty-two", DNS: "fifty-three" })) {
    const select = card.getByRole("combobox", { name });
    await select.selectOption(await select.getByRole("option", { name: target }).getAttribute("value"));
  }
  await expectAccessible("card-match");
  await checkAndGoOn(card, "Right");

  await button(card, "Move First up").click();
  await expectAccessible("card-order");
  await checkAndGoOn(card, "Right");

  await card.getByRole("textbox").fill("To swap one out");
  await button(card, "Show the answer").click();
  await expectText(card, "So that each can change alone.");
  await button(card, "Well").click();
  await expectShown(heading(card, "Finished: 5 of 7 right (71%)"));
  await expectAccessible("card-summary");
  await told().toMatch(/1\. "Which port.*Wrong.*7\. "Why.*To swap one out.*Right.*"pct":71/s);
  expect(JSON.parse(await server.quiz("scores", "list", "networks", "--json"))).toMatchObject([{ score: 5, total: 7 }]);

  await button(card, "Show my progress").click();
  await expectText(card, "Seen 7 of 7 · 2 mistakes");
  await expectAccessible("card-progress");
  await button(card, "Practise my mistakes").click();
  await expectShown(heading(card, "Question 1 of 2"));
});

test("every type can be passed, and a card that is made anew goes on from where it was", async () => {
  const { card, show, received } = await openHost();
  await show(START);
  for (let position = 1; position <= 6; position++) {
    await button(card, "I don’t know").click();
    await expectShown(heading(card, "Skipped"));
    await button(card, "Next question").click();
  }
  await expect.poll(async () => (await received()).state).toMatchObject({ reply: { position: 7 } });
  await show(START, { context: { viewState: (await received()).state } });
  await expectShown(heading(card, "Question 7 of 7"));
});

test("the card takes the host's colours, and asks nothing of a host that offers nothing", async () => {
  const { page, card, show } = await openHost();
  const variables = { "--color-background-primary": "light-dark(rgb(250, 240, 230), rgb(10, 20, 30))" };
  const background = () => expect.poll(() => card.evaluate((body) => getComputedStyle(body).backgroundColor));
  await show(START, { abilities: {}, context: { theme: "dark", styles: { variables: variables as never } } });
  await background().toBe("rgb(10, 20, 30)");
  await page.evaluate(() => window.bridge.setHostContext({ theme: "light" }));
  await background().toBe("rgb(250, 240, 230)");
  await expectText(card, "Give your answer in the chat.");
  await expectGone(card.getByRole("button"));
  expect(await page.evaluate(() => window.bridge.teardownResource({}))).toEqual({});
});

test("the card shows what the model's own calls gave, and their failures", async () => {
  const { card, show } = await openHost();
  await show({ ...START, quiz_name: "nope" });
  await expectText(card, "'nope' not found");
  await show(START);
  await show({ action: "answer", run_id: 1, position: 1, answer: "2222" });
  await expectShown(heading(card, "Right"));
  await button(card, "Next question").click();
  await expectShown(heading(card, "Question 2 of 7"));
});

test("the card undoes an answer, counts one as right, and shows what is often missed", async () => {
  const { card, show } = await openHost();
  await show({ ...START, count: 1 });
  for (const afterthought of ["Undo", "I was right"]) {
    await button(card, "I don’t know").click();
    await expectShown(heading(card, "Skipped"));
    await button(card, afterthought).click();
  }
  await expectText(card, "Finished: 1 of 1 right");
  await show({ action: "note", question_id: 1, note: "Mind the flag." });
  await expectText(card, "Mind the flag.");
  await show({ action: "missed", quiz_name: "networks" });
  await expectShown(heading(card, "There is nothing that you keep missing"));
});

test("the card sits a mock exam to its end, and lists what was missed", async () => {
  const { card, show, expectAccessible } = await openHost();
  await show({ ...START, count: 2, minutes: 30 });
  await expectShown(heading(card, "Question 1 of 2"));
  await button(card, "I don’t know").click();
  await expectShown(heading(card, "Question 2 of 2"));
  await show({ action: "answer", run_id: 1, position: 2, answer: [""] });
  await button(card, "Finish and see the score").click();
  await expectShown(heading(card, "Finished: 0 of 2 right (0%)"));
  await show({ action: "mistakes", quiz_name: "networks" });
  await expectShown(heading(card, "You have missed 2 questions"));

  await show({ ...START, category: "Names" });
  await card.getByRole("textbox").fill("2*a*x");
  await button(card, "Check").click();
  await expectShown(heading(card, "Wrong"));
  await show({ action: "mistakes", quiz_name: "networks" });
  await expectShown(heading(card, "You have missed 3 questions"));
  expect(await card.locator("strong").allInnerTexts()).toEqual(["names"]);
  await expectText(card, "2*a*x");
  await expectAccessible("card-mistakes");
});
