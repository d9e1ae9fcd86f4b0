import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { type AddressInfo, connect, createServer, type Socket } from "node:net";
import { expect, onTestFinished, test } from "vitest";
import { z } from "zod";
import { install } from "../support/installation.ts";
import { setupLink } from "../support/people.ts";
import { type Server, serverForTest } from "../support/server.ts";
import { afterSaves, type Candidate, EXAM, emptyPostgres, essays, examUnderWay, expectNothingLost } from "./school.ts";

/** The same database, through the PgBouncer that `.ci/with-postgres` runs. */
function pooled(database: string): string {
  const pooler = z.string({ error: "Run these tests under .ci/with-postgres." }).parse(process.env.QUIZ_TEST_PGBOUNCER);
  return new URL(new URL(database).pathname, pooler).href;
}

function connectionsTo(database: string): number {
  const count =
    "SELECT COUNT(*) - 1 FROM pg_stat_activity WHERE datname = current_database() AND backend_type = 'client backend'";
  return Number(execFileSync("psql", [database, "--tuples-only", "--command", count]));
}

/** PgBouncer keeps its own connections open after their clients have gone, so PostgreSQL's count would say too much. */
function clientsOfPooler(database: string): number {
  const listed = execFileSync("psql", [new URL("/pgbouncer", database).href, "--csv", "--command", "SHOW CLIENTS"]);
  const name = new URL(database).pathname.slice(1);
  return String(listed)
    .split("\n")
    .filter((client) => client.split(",").includes(name)).length;
}

/** Saves from everyone on each server at once, so that each opens all the connections that it may. */
async function crowd(servers: Server[], candidates: Candidate[], meanwhile: () => Promise<unknown>) {
  const statuses = new Set<number>();
  let goesOn = true;
  const working = candidates.flatMap((candidate, at) => [
    candidate.saveWhile(servers[at % servers.length], (status) => statuses.add(status) && goesOn),
    ...servers.map(async (server) => {
      while (goesOn) await candidate.person.json(server, "GET", "/app/api/pools");
    }),
  ]);
  await afterSaves(candidates, 5);
  await meanwhile();
  goesOn = false;
  await Promise.all(working);
  expect([...statuses]).toEqual([200]);
}

test("two replicas and a command run an exam through PgBouncer's default pool", async () => {
  const database = emptyPostgres();
  const env = { QUIZ_DB: pooled(database) };
  const [one, other] = await Promise.all([serverForTest({ env }), serverForTest({ env })]);
  await Promise.all([one, other].map(setupLink));
  const { teacher, candidates } = await examUnderWay(one, 16);
  const heard = await candidates[0].person.listen(other, `${EXAM}/events`);

  await crowd([one, other], candidates, async () => {
    await teacher.json(other, "POST", "/app/api/pools/1/import", essays(600, 100));
    expect(await one.quiz("questions", "list")).toContain("605");
  });
  await expect.poll(() => clientsOfPooler(env.QUIZ_DB)).toBeLessThanOrEqual(14);
  expect(clientsOfPooler(env.QUIZ_DB)).toBeGreaterThan(2);
  await expectNothingLost(other, candidates);
  await teacher.json(one, "POST", `${EXAM}/pause`);
  await expect.poll(heard).toContain('"paused"');
});

test("QUIZ_DB_CONNECTIONS bounds a server's connections", async () => {
  const database = emptyPostgres();
  const server = await serverForTest({ env: { QUIZ_DB: database, QUIZ_DB_CONNECTIONS: "6" } });
  const { teacher, candidates } = await examUnderWay(server, 8);
  await crowd([server], candidates, () => teacher.json(server, "GET", `${EXAM}/live`));
  expect(connectionsTo(database)).toBeLessThanOrEqual(6);
  expect(await teacher.json(server, "POST", `${EXAM}/close`)).toMatchObject({ state: "closed" });
});

/** A way to the database, on which the connections that listen can be made silent, as a firewall leaves them. */
async function behindFirewall(database: string) {
  const address = new URL(database);
  const { hostname, port } = address;
  const listening: Socket[] = [];
  const firewall = createServer((near) => {
    const far = connect(Number(port), hostname);
    near.pipe(far).pipe(near);
    for (const socket of [near, far]) socket.on("error", () => undefined);
    near.on("close", () => far.destroy());
    near.on("data", (bytes) => bytes.includes('LISTEN "') && listening.push(near, far));
  });
  await once(firewall.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void firewall.close());
  address.port = String((firewall.address() as AddressInfo).port);
  return { url: address.href, listening };
}

test.each([
  ["closed", (socket: Socket) => socket.destroy()],
  ["dropped without a word", (socket: Socket) => socket.unpipe()],
])("a replica whose LISTEN connection was %s notices, and hears again", async (_, cut) => {
  const database = emptyPostgres();
  const { url, listening } = await behindFirewall(database);
  const one = await serverForTest({ env: { QUIZ_DB: database } });
  const { teacher, candidates } = await examUnderWay(one, 1);
  const other = await serverForTest({ env: { QUIZ_DB: url }, keepsLog: true });
  const heard = await candidates[0].person.listen(other, `${EXAM}/events`);
  await teacher.json(one, "POST", `${EXAM}/pause`);
  await expect.poll(() => heard().includes('"paused"') && listening.length).toBe(2);

  listening.forEach(cut);
  await teacher.json(one, "POST", `${EXAM}/close`);
  await expect.poll(other.logged, { timeout: 60_000 }).toContain("the other replicas cannot be heard");
  await expect.poll(heard).toContain('"closed"');
  await expect.poll(() => listening.length).toBe(4);
});

test("a backup is restored into an empty PostgreSQL database, and into no other", async () => {
  const server = await serverForTest({ env: { QUIZ_DB: pooled(emptyPostgres()) } });
  const { candidates } = await examUnderWay(server, 1);
  await candidates[0].save(server);
  const file = `${server.folder}/saved.db`;
  await server.quiz("backup", file);
  await expect(server.quiz("restore", file)).rejects.toThrow("Give an empty one");

  const target = await install({ QUIZ_DB: emptyPostgres() });
  onTestFinished(target.remove);
  expect(await target.quiz("restore", file)).toContain("Restored");
  await expectNothingLost(await serverForTest({ env: target.env }), candidates);
});
