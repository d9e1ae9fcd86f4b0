import { execFile } from "node:child_process";
import { once } from "node:events";
import { request } from "node:http";
import { join } from "node:path";
import { promisify } from "node:util";
import { describe, expect, test } from "vitest";
import { setupLink } from "../support/people.ts";
import { serverForTest } from "../support/server.ts";
import { afterSaves, EXAM, emptyPostgres, engines, essays, examUnderWay, expectNothingLost, Person } from "./school.ts";

describe.each(engines)("on %s", (_, database) => {
  test("kill -9 over and over in mid-exam loses nothing that was acknowledged", async () => {
    let server = await serverForTest({ env: database() });
    const { candidates } = await examUnderWay(server, 8);
    for (let round = 1; round <= 6; round++) {
      const saving = candidates.map((candidate) => candidate.saveWhile(server, (status) => status === 200));
      await afterSaves(candidates, round);
      await server.signal("SIGKILL");
      await Promise.all(saving);
      server = await serverForTest({ env: server.env });
      await expectNothingLost(server, candidates);
    }
  });

  test("kill -9 over and over in mid-import leaves no half of it", async () => {
    let server = await serverForTest({ env: database() });
    const owner = await Person.byLink(server, await setupLink(server));
    await owner.json(server, "POST", "/app/api/pools", { name: "Bank" });
    const counts = async () => (await owner.json(server, "GET", "/app/api/pools")).map((pool) => pool.questionCount);
    const sum = (numbers) => numbers.reduce((sum, number) => sum + number);
    const listed = () => owner.json(server, "GET", "/app/api/imports");
    let whole = 0;
    // An import may finish before the signal lands. Then all of it must be there, and it does not count as cut.
    for (let cut = 0; cut < 3; ) {
      const before = await counts();
      const path = cut === 1 ? `imports?name=new${whole}` : "pools/1/import";
      let hasEnded = false;
      const importing = owner
        .send(server, "POST", `/app/api/${path}`, essays(10_000, whole))
        .catch(() => "cut off")
        .finally(() => {
          hasEnded = true;
        });
      const isDue = async () => hasEnded || ((await listed())[0]?.written ?? 0) > cut * 500;
      await expect.poll(isDue, { interval: 10, timeout: 100_000 }).toBe(true);
      await server.signal("SIGKILL");
      const reply = await importing;
      server = await serverForTest({ env: server.env });
      expect(await listed()).toEqual([]);
      const after = await counts();
      if (sum(after) === whole) {
        expect([reply, after]).toEqual(["cut off", before]);
        cut++;
      } else {
        whole += 10_000;
        expect(sum(after)).toBe(whole);
      }
    }
    const again = await owner.json(server, "POST", "/app/api/pools/1/import", essays(1000, whole));
    expect([again.imported, sum(await counts())]).toEqual([1000, whole + 1000]);
  });

  test("a backup that is taken during writes restores whole", async () => {
    const server = await serverForTest({ env: database() });
    const { teacher, candidates } = await examUnderWay(server, 4);
    let goesOn = true;
    const saving = candidates.map((candidate) => candidate.saveWhile(server, () => goesOn));
    await afterSaves(candidates, 5);
    const claims = candidates.map((candidate) => candidate.claim());
    const importing = teacher.json(server, "POST", "/app/api/pools/1/import", essays(3000));
    await server.quiz("backup", join(server.folder, "backup.db"));
    goesOn = false;
    await Promise.all([importing, ...saving]);

    const restored = await serverForTest({ env: { QUIZ_DB: join(server.folder, "backup.db") } });
    for (const claim of claims) await claim(restored);
    expect([5, 3000]).toContain((await teacher.json(restored, "GET", "/app/api/pools/1")).questionCount);
    expect(await teacher.json(restored, "POST", `${EXAM}/close`)).toMatchObject({ state: "closed" });
  });
});

test("SIGTERM answers the request in hand, ends the streams, and exits with 0", async () => {
  const server = await serverForTest();
  const { teacher } = await examUnderWay(server, 1);
  await teacher.listen(server, `${EXAM}/live/events`);
  const headers = { cookie: teacher.cookie, expect: "100-continue" };
  const inHand = request(`${server.url}/app/api/pools`, { method: "POST", headers });
  inHand.flushHeaders();
  await once(inHand, "continue");

  const exited = server.signal("SIGTERM");
  await expect
    .poll(() =>
      fetch(`${server.url}/ready`).then(
        () => "listening",
        () => "closed",
      ),
    )
    .toBe("closed");
  const [reply] = await once(inHand.end(JSON.stringify({ name: "Last words" })), "response");
  expect([reply.resume().statusCode, await exited]).toEqual([201, 0]);
  expect(await server.quiz("questions", "list")).toContain("Last words");
});

test("a restart of PostgreSQL in mid-exam is waited out", async () => {
  const server = await serverForTest({ env: { QUIZ_DB: emptyPostgres() } });
  const { teacher, candidates } = await examUnderWay(server, 4);
  const statuses = new Set();
  let goesOn = true;
  const saving = candidates.map((candidate) => candidate.saveWhile(server, (status) => statuses.add(status) && goesOn));
  for (const mode of ["fast", "immediate"]) {
    await afterSaves(candidates, 3);
    await promisify(execFile)(process.env.QUIZ_TEST_POSTGRES_RESTART, [mode]);
  }
  await afterSaves(candidates, 3);
  goesOn = false;
  await Promise.all(saving);

  expect([...statuses].filter((status) => status !== 503)).toEqual([200]);
  await expectNothingLost(server, candidates);
  expect(await teacher.json(server, "POST", `${EXAM}/close`)).toMatchObject({ state: "closed" });
});
