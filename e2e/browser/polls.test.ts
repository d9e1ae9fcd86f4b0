import type { Page } from "playwright-core";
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
  openBrowser,
  row,
} from "../support/browser.ts";
import { call, classroomWith } from "../support/classroom.ts";
import { addPerson, browseAs, signIn } from "../support/people.ts";
import { choice, openPool, questionRows, SCIENCE, SCRIPT } from "../support/pools.ts";
import type { Server } from "../support/server.ts";

const PLANETS = choice("Which planet is the hottest?", {
  choices: ["Mercury", "Venus", "Mars"],
  answer: "Venus",
  explanation: "Its thick air holds the heat.",
});

const main = (page: Page) => page.getByRole("main");
const codeOn = (projector: Page) => projector.locator(".poll-code").innerText();

async function phoneAt(server: Server, path: string): Promise<Page> {
  const phone = await openBrowser(server);
  await phone.setViewportSize({ width: 360, height: 740 });
  await phone.goto(path);
  return phone;
}

async function vote(phone: Page, name: string) {
  await phone.getByRole("radio", { name }).check();
  await button(phone, "Vote").click();
  await expectFocused(heading(phone, "Your vote is counted"));
}

test("three phones vote while the projector's tally moves", async () => {
  const { server, page } = await openPool([...SCIENCE, PLANETS]);
  await link(page, "Polls").click();
  await button(page, "New poll").click();
  await field(page, "Search").fill("planet");
  await page.getByRole("radio", { name: "hottest" }).check();
  await expectAccessible(page, "poll-new");
  await button(page, "Create poll").click();
  const code = await codeOn(page);
  await expectShown(page.getByRole("img", { name: `QR code of ${server.url}/vote/${code}` }));

  await expectText(main(page), "Phones cannot reach this server’s address.");

  const first = await phoneAt(server, "/vote");
  await field(first, "Code").fill("000000");
  await button(first, "Join").click();
  await expectText(first.getByRole("alert"), "No poll has the code 000000");
  await expectAccessible(first, "vote-code");
  await field(first, "Code").fill(` ${code.toLowerCase()}`);
  await button(first, "Join").click();
  await expectText(main(first), "The voting has not opened yet");
  const [second, third] = [await phoneAt(server, `/vote/${code}`), await phoneAt(server, `/vote/${code}`)];

  await button(page, "Open the voting").click();
  await button(first, "Vote").click();
  await expectText(first.getByRole("alert"), "Give an answer first.");
  await expectAccessible(first, "vote-open");
  await vote(first, "Venus");
  await expectText(main(page), "Open · 1 vote");
  for (const screen of [page, first]) expect(await main(screen).innerText()).not.toMatch(/%|Right|thick air/);

  await page.keyboard.press("v");
  await expectText(row(page, "Venus"), "1 vote 100%");
  await vote(second, "Mercury");
  await expectText(row(page, "Venus"), "1 vote 50%");
  await vote(third, "Venus");
  for (const screen of [page, first]) await expectText(row(screen, "Venus"), "2 votes 67%");
  await second.reload();
  await expectText(row(second, "Mercury"), "Your vote");

  await page.keyboard.press("a");
  await expectShown(heading(second, "The voting is closed"));
  for (const screen of [page, second]) await expectText(row(screen, "Venus"), "Right");
  await expectText(main(second), "Its thick air holds the heat.");
  await expectAccessible(page, "poll-projector");
  await expectAccessible(second, "vote-closed");

  await page.keyboard.press("f");
  await expectGone(page.getByRole("banner"));
  await button(page, "Ask again").click();
  await expectText(main(page), "Not opened yet");
  await page.goto("/polls");
  await expectText(row(page, code), "3 votes");
  await expectAccessible(page, "polls");
  await button(page, `Delete ${code}`).click();
  await button(dialog(page), "Delete").click();
  await expectGone(row(page, code));
  await expectText(main(third), `No poll has the code ${code}`);
});

test("a classroom's poll takes typed answers from its students alone", async () => {
  const { server, teacher: page, poolId, classroom } = await classroomWith(SCIENCE);
  const ada = addPerson(server, "Ada");
  await call(page, "POST", `${classroom}/students`, { name: "Ada", email: ada.email });

  await page.goto(`/pools/${poolId}`);
  await questionRows(page).getByRole("link", { name: "symbol of iron" }).click();
  await button(page, "Ask as a poll").click();
  await field(page, "Who may vote").selectOption("Autumn (Physics)");
  await button(page, "Create poll").click();
  await button(page, "Open the voting").click();
  await button(page, "Show the votes").click();
  const path = `/vote/${await codeOn(page)}`;

  const phone = await phoneAt(server, path);
  await link(phone, "Sign in to vote").click();
  await signIn(phone, addPerson(server, "Bob"));
  await expectText(phone.getByRole("alert"), "classroom");

  const student = await browseAs(server, ada, "/");
  await student.goto(path);
  await field(student, "Your answer").fill(SCRIPT);
  await student.keyboard.press("Enter");
  await expectText(row(page, SCRIPT), "1 vote 100%");
  await button(page, "Show the answer").click();
  await expectText(main(student), "Fe");
  await expectAccessible(page, "poll-typed");
});

test("a long question fits a 720p projector, also with its votes and its answer", async () => {
  const prompt = "A cart of two kilograms rolls down a long ramp and meets a spring at its foot. ".repeat(5);
  const choices = ["A", "B", "C", "D", "E", "F"].map(
    (name) => `Outcome ${name}: the spring takes up all the energy that the cart had at the top of the ramp`,
  );
  const question = choice(prompt, { choices, answer: choices[5], explanation: "Energy is conserved. ".repeat(6) });
  const { teacher: page, questionIds } = await classroomWith([question]);
  const { id } = await call(page, "POST", "/polls", { questionId: questionIds[0] });
  await page.setViewportSize({ width: 1280, height: 720 });
  await page.goto(`/polls/${id}`);
  const hidden = () => page.evaluate(() => document.documentElement.scrollHeight - innerHeight);
  const textSize = () => row(page, "Outcome F").evaluate((row) => Number.parseFloat(getComputedStyle(row).fontSize));

  for (const [press, shown] of [
    ["Open the voting", "Open · 0 votes"],
    ["Show the votes", "0%"],
    ["Show the answer", "Energy is conserved."],
  ] as const) {
    await button(page, press).click();
    await expectText(main(page), shown);
    await expect.poll(hidden).toBe(0);
    expect(await textSize()).toBeGreaterThan(12);
  }
  const small = await textSize();
  await page.setViewportSize({ width: 1280, height: 1000 });
  await expect.poll(textSize).toBeGreaterThan(small);
});
