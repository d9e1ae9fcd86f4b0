import type { Page } from "playwright-core";
import { expect } from "vitest";
import { closeSoon } from "./closing.ts";
import { addPool, signedInTeacher } from "./pools.ts";
import type { ServerOptions } from "./server.ts";

function request(page: Page, method: string, path: string, data?: unknown) {
  return page.request.fetch(`/app/api${path}`, { method, headers: { origin: new URL(page.url()).origin }, data });
}

/** Calls the API with the page's cookie but past its network, and gives the body of a reply that must be a success. */
export async function call<T = { id: number }>(page: Page, method: string, path: string, body?: unknown): Promise<T> {
  const response = await request(page, method, path, body);
  const text = await response.text();
  expect(response.ok(), `${method} ${path}: ${text}`).toBe(true);
  return text && JSON.parse(text);
}

/** A teacher's browser, and their classroom in a course that has a quiz of these questions. */
export async function classroomWith(questions: object[], options?: ServerOptions) {
  const { server, page: teacher } = await signedInTeacher(options);
  const poolId = await addPool(teacher, "Science", questions);
  const listed = await call<{ items: { id: number }[] }>(teacher, "GET", `/pools/${poolId}/questions`);
  const questionIds = listed.items.map(({ id }) => id).sort((one, other) => one - other);
  const courseId = (await call(teacher, "POST", "/courses", { name: "Physics", code: "PHY 101" })).id;
  await call(teacher, "PUT", `/courses/${courseId}/pools/${poolId}`, { mode: "edit" });
  const classroomId = (await call(teacher, "POST", `/courses/${courseId}/classrooms`, { name: "Autumn" })).id;
  const classroom = `/classrooms/${classroomId}`;

  async function startEvaluation(settings: object, title = "Midterm", mode = "exam") {
    const { id } = await call(teacher, "POST", `${classroom}/evaluations`, { title, mode, questionIds });
    const change = (changes: object) => call(teacher, "PATCH", `/evaluations/${id}`, changes);
    const move = (step: string, body?: object) => call(teacher, "POST", `/evaluations/${id}/${step}`, body);
    const runOut = () => closeSoon((changes) => request(teacher, "PATCH", `/evaluations/${id}`, changes));
    await change(settings);
    await move("start");
    return { id, change, move, runOut };
  }
  return { server, teacher, poolId, courseId, classroomId, classroom, questionIds, startEvaluation };
}
