import type { Page } from "playwright-core";
import { expect } from "vitest";
import { button, card, expectFocused, expectShown, heading } from "./browser.ts";
import { call, classroomWith } from "./classroom.ts";
import { IRON, SKY } from "./graded-exam.ts";
import { addPerson, browseAs } from "./people.ts";
import { choice } from "./pools.ts";

export const THREE = [SKY, IRON, choice("Is ice cold?")];

interface Plan {
  title?: string;
  mode?: "exam" | "exercise";
  settings?: object;
  extraTime?: number;
  /** The player's stream and heartbeats get no reply, so only a save tells it of a change. */
  withoutNews?: boolean;
}

/** An evaluation that has been started, and Sam in its lobby. */
export async function inLobby({ title, mode, settings = { durationS: 3600 }, extraTime = 0 }: Plan = {}) {
  const school = await classroomWith(THREE);
  const { server, teacher, classroom } = school;
  const sam = addPerson(server, "Sam");
  const student = await call(teacher, "POST", `${classroom}/students`, { email: sam.email, name: "Sam", extraTime });
  const exam = await school.startEvaluation(settings, title, mode);
  return { ...school, sam, student, exam, page: await browseAs(server, sam, `/exams/${exam.id}`) };
}

/** As `inLobby`, and Sam has begun. */
export async function sitting(plan?: Plan) {
  const scene = await inLobby(plan);
  if (plan?.withoutNews) await scene.page.route(/\/(events|heartbeat)$/, () => undefined);
  const attempt = await start(scene.page);
  return { ...scene, attempt, stored: () => storedIn(scene.page, attempt) };
}

/** The attempt's answers, as the server has them. */
export async function storedIn(page: Page, attempt: string) {
  const { items } = await call<{ items: { answer: unknown }[] }>(page, "GET", attempt);
  return items.map(({ answer }) => answer);
}

/** Resolves once the server takes no more saves for an attempt that has ended. A heartbeat is refused from then on. */
export async function afterGrace(page: Page, attempt: string) {
  const headers = { origin: new URL(page.url()).origin };
  const beat = async () => (await page.request.post(`/app/api${attempt}/heartbeat`, { headers })).status();
  await expect.poll(beat).toBe(410);
}

/** Gives the attempt's path, which is the same in the app and in the API. */
export async function start(page: Page, by = "Start"): Promise<string> {
  await button(page, by).click();
  await expectFocused(page.getByRole("heading", { name: /^Question 1 of/ }));
  return new URL(page.url()).pathname;
}

export const cell = (page: Page, position: number) =>
  page.getByRole("toolbar").getByRole("button", { name: new RegExp(`^${position},`) });

export const expectSaving = (page: Page, words: string) =>
  expectShown(card(page, "Time and saving").getByText(words, { exact: true }));

export async function minutesLeft(page: Page): Promise<number> {
  const parts = (await page.getByRole("timer").innerText()).split(":").map(Number);
  return parts.reduce((seconds, part) => seconds * 60 + part) / 60;
}

export async function handIn(page: Page) {
  await button(page, "Hand in…").click();
  await button(page, "Hand in").click();
  await expectShown(heading(page, "Handed in"));
}

export const inMinutes = (minutes: number) => new Date(Date.now() + minutes * 60_000).toISOString();
