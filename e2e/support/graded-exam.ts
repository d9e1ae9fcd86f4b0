import type { Page } from "playwright-core";
import { expect } from "vitest";
import { call, classroomWith } from "./classroom.ts";
import type { Person } from "./people.ts";
import type { Server } from "./server.ts";

/** The key is wrong: it is Canberra. */
export const CAPITAL = {
  question: "What is the capital of Australia?",
  choices: ["Sydney", "Canberra", "Perth"],
  answer: "Sydney",
  explanation: "It is the seat of parliament.",
};
export const IRON = { type: "short", question: "What is the symbol of iron?", answers: ["Fe"] };
export const SKY = {
  type: "open",
  question: "Why is the sky blue?",
  reference: "Air scatters short waves most.",
  rubric: "One point for scattering, one for the wavelength.",
};

export const pick = (position: number) => ({ selected: [position] });
export const typed = (text: string) => ({ text });

interface Plan {
  /** Each question as a file has it, and its points. */
  paper: [question: object, points: number][];
  /** Each student's answers in the paper's order, or null for one who is absent. */
  answers: Record<string, object[] | null>;
  settings?: object;
}

/** Joins by the invitation, answers and hands in, all without a browser. */
async function sit(server: Server, invitation: string, password: string, id: number, answers: object[]) {
  let cookie = "";
  async function send(method: string, path: string, body?: object) {
    const headers = { "Content-Type": "application/json", Origin: server.url, Cookie: cookie };
    const response = await fetch(`${server.url}/app/api${path}`, { method, headers, body: JSON.stringify(body) });
    expect(response.status, path).toBeLessThan(300);
    cookie ||= response.headers.getSetCookie().reduce((all, line) => `${all}${line.split(";")[0]}; `, "");
    return response;
  }
  await send("POST", "/invitations/sign-up", { secret: new URL(invitation).hash.slice(1), password });
  const attempt: { id: number; items: { id: number }[] } = await (
    await send("POST", `/evaluations/${id}/attempt`)
  ).json();
  for (const [position, payload] of answers.entries()) {
    await send("PUT", `/attempts/${attempt.id}/answers/${attempt.items[position]?.id}`, { payload, revision: 1 });
  }
  await send("POST", `/attempts/${attempt.id}/submit`);
  return attempt.id;
}

/** A teacher's browser, and an exam that the students have sat and that is closed. */
export async function closedExam({ paper, answers, settings }: Plan) {
  const school = await classroomWith(paper.map(([question]) => question));
  const { server, teacher: page, classroom, questionIds } = school;
  for (const [position, name] of Object.keys(answers).entries()) {
    await call(page, "POST", `${classroom}/students`, { name, email: `s${position}@example.org` });
  }
  const items = paper.map(([, points], position) => ({ questionId: questionIds[position], points }));
  const { id, move } = await school.startEvaluation({ items, shuffleChoices: false, ...settings });

  const sat = new Map<string, Person & { attemptId: number }>();
  type Invitation = Record<"name" | "email" | "url", string>;
  const password = "a student's long password";
  for (const { name, email, url } of await call<Invitation[]>(page, "POST", `${classroom}/invitations`, {})) {
    const given = answers[name];
    if (given) sat.set(name, { email, password, attemptId: await sit(server, url, password, id, given) });
  }
  await move("close");
  const student = (name: string) => sat.get(name) ?? expect.unreachable(`${name} did not sit it`);
  return { ...school, page, id, student };
}

/** The cells of a table's body, a row at a time. */
export const cellsOf = (page: Page, table: string) =>
  page
    .getByRole("table", { name: table })
    .locator("tbody tr")
    .evaluateAll((rows) =>
      rows.map((row) => [...row.querySelectorAll("td")].map((cell) => cell.textContent.replace(/ +/g, " ").trim())),
    );
