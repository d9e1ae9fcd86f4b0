import { execFileSync } from "node:child_process";
import { randomUUID } from "node:crypto";
import { expect } from "vitest";
import { z } from "zod";
import { setupLink } from "../support/people.ts";
import type { Server } from "../support/server.ts";

export const QUESTIONS = 5;
export const EXAM = "/app/api/evaluations/1";

const Attempt = z.object({
  id: z.number(),
  deadline: z.string(),
  items: z.array(z.object({ id: z.number(), revision: z.number(), answer: z.unknown() })),
});

/** The URL of an empty database on the cluster that `.ci/with-postgres` runs. */
export function emptyPostgres(): string {
  const cluster = z.string({ error: "Run these tests under .ci/with-postgres." }).parse(process.env.QUIZ_TEST_POSTGRES);
  const name = `test_${randomUUID().replaceAll("-", "")}`;
  execFileSync("psql", [cluster, "--quiet", "--command", `CREATE DATABASE ${name}`]);
  return new URL(name, cluster).href;
}

export const engines: [string, () => Record<string, string>][] = [
  ["SQLite", () => ({})],
  ["PostgreSQL", () => ({ QUIZ_DB: emptyPostgres() })],
];

export function fileOf(text: string): FormData {
  const form = new FormData();
  form.set("file", new Blob([text]), "file");
  return form;
}

export function essays(count: number, first = 0): FormData {
  return fileOf(
    Array.from({ length: count }, (_, number) => `- {type: open, question: Essay ${first + number}?}\n`).join(""),
  );
}

/** A signed-in browser's requests, to whichever server is named. */
export class Person {
  constructor(readonly cookie: string) {}

  static async byLink(server: Server, link: string): Promise<Person> {
    const reply = await new Person("").send(server, "POST", "/app/api/links/use", { secret: link.split("#")[1] });
    return new Person(
      reply.headers
        .getSetCookie()
        .map((line) => line.split(";")[0])
        .join("; "),
    );
  }

  send(server: Server, method: string, path: string, body?: object): Promise<Response> {
    const sent = body instanceof FormData ? body : (JSON.stringify(body) ?? null);
    return fetch(server.url + path, { method, headers: { cookie: this.cookie }, body: sent });
  }

  async json(server: Server, method: string, path: string, body?: object): Promise<Record<string, unknown>> {
    const reply = await this.send(server, method, path, body);
    const text = await reply.text();
    expect(reply.ok, text).toBe(true);
    return JSON.parse(text);
  }

  /** All that an event stream has sent so far. */
  async listen(server: Server, path: string): Promise<() => string> {
    const reply = await this.send(server, "GET", path);
    const heard: string[] = [];
    const hear = new WritableStream<string>({ write: (text) => void heard.push(text) });
    reply.body
      ?.pipeThrough(new TextDecoderStream())
      .pipeTo(hear)
      .catch(() => undefined);
    return () => heard.join("");
  }
}

/** A student who remembers what the server has acknowledged. */
export class Candidate {
  private readonly acknowledged = new Map<number, number>();
  private revision = 0;

  constructor(
    readonly person: Person,
    private readonly attempt: z.infer<typeof Attempt>,
  ) {}

  /** Gives the reply's status, or 0 if none came. */
  async save(server: Server): Promise<number> {
    const revision = ++this.revision;
    const item = this.attempt.items[revision % QUESTIONS]?.id ?? 0;
    const answer = { revision, payload: { text: `revision ${revision}` } };
    const sending = this.person.send(server, "PUT", `/app/api/attempts/${this.attempt.id}/answers/${item}`, answer);
    const reply = await sending.catch(() => undefined);
    await reply?.text().catch(() => undefined);
    if (reply?.status === 200) this.acknowledged.set(item, revision);
    return reply?.status ?? 0;
  }

  async saveWhile(server: Server, goesOn: (status: number) => boolean) {
    while (goesOn(await this.save(server)));
  }

  get saves(): number {
    return Math.max(0, ...this.acknowledged.values());
  }

  /** What it has been told so far, to be held against a server later. A save whose reply was lost may be there too. */
  claim(): (server: Server) => Promise<void> {
    const acknowledged = new Map(this.acknowledged);
    return async (server) => {
      const stored = Attempt.parse(await this.person.json(server, "GET", `/app/api/attempts/${this.attempt.id}`));
      expect(stored.deadline).toBe(this.attempt.deadline);
      for (const { id, revision, answer } of stored.items) {
        expect(revision).toBeGreaterThanOrEqual(acknowledged.get(id) ?? 0);
        expect(answer).toEqual(revision ? { text: `revision ${revision}` } : null);
      }
    };
  }
}

export async function expectNothingLost(server: Server, candidates: Candidate[]) {
  for (const candidate of candidates) await candidate.claim()(server);
}

/** Resolves once each candidate has had `more` further saves acknowledged. */
export async function afterSaves(candidates: Candidate[], more: number) {
  const wanted = candidates.map((candidate) => candidate.saves + more);
  await expect.poll(() => candidates.every((candidate, at) => candidate.saves >= (wanted[at] ?? 0))).toBe(true);
}

/** A running exam of essays that each student has begun. `next` names the server for each request. */
export async function examUnderWay(first: Server, students: number, next = () => first) {
  await setupLink(first);
  // Of replicas that start together, only the last one's printed link works.
  const teacher = await Person.byLink(first, (await first.quiz("user", "link", "owner@localhost")).trim());
  const post = (path: string, body?: object) => teacher.json(next(), "POST", `/app/api/${path}`, body);
  await post("courses", { name: "Operations", code: "OPS" });
  await post("courses/1/classrooms", { name: "Hall" });
  await post("pools", { name: "Paper" });
  await teacher.json(next(), "PUT", "/app/api/courses/1/pools/1", { mode: "read" });
  const { questionIds } = await post("pools/1/import?ids=true", essays(QUESTIONS));
  await post("classrooms/1/evaluations", { title: "Final", mode: "exam", questionIds });
  await teacher.json(next(), "PATCH", EXAM, { durationS: 3600 });
  await post("evaluations/1/start");
  const candidates: Candidate[] = [];
  for (let number = 0; number < students; number++) {
    const email = `student${number}@example.org`;
    await post("classrooms/1/students", { email, name: `Student ${number}` });
    const { link } = z.object({ link: z.object({ url: z.string() }) }).parse(await post("admin/users", { email }));
    const person = await Person.byLink(next(), link.url);
    candidates.push(new Candidate(person, Attempt.parse(await person.json(next(), "POST", `${EXAM}/attempt`))));
  }
  return { teacher, candidates };
}
