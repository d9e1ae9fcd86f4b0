import { expect, test } from "vitest";
import { closeSoon } from "../support/closing.ts";
import { install } from "../support/installation.ts";
import { setupLink } from "../support/people.ts";
import { createToken, serverForTest } from "../support/server.ts";
import { afterSaves, EXAM, emptyPostgres, examUnderWay, expectNothingLost, Person } from "./school.ts";

async function replicas() {
  const env = { QUIZ_DB: emptyPostgres() };
  const servers = await Promise.all([serverForTest({ env }), serverForTest({ env })]);
  // Each makes a link as it starts, which ends any other.
  await Promise.all(servers.map(setupLink));
  let turn = 0;
  return { servers, ...(await examUnderWay(servers[0], 4, () => servers[turn++ % 2])) };
}

test("two servers run one exam, events cross between them, and killing one loses nothing", async () => {
  const { servers, teacher, candidates } = await replicas();
  const [one, other] = servers;
  for (let turn = 0; turn < 6; turn++) {
    expect(await Promise.all(candidates.map((candidate) => candidate.save(servers[turn % 2])))).toEqual([
      200, 200, 200, 200,
    ]);
  }
  const heard = await candidates[0].person.listen(other, `${EXAM}/events`);
  await expect.poll(heard).toContain('"running"');

  const saving = candidates.map((candidate) => candidate.saveWhile(one, (status) => status === 200));
  await afterSaves(candidates, 5);
  await one.signal("SIGKILL");
  await Promise.all(saving);
  await expectNothingLost(other, candidates);

  await teacher.json(await serverForTest({ env: one.env }), "POST", `${EXAM}/pause`);
  await expect.poll(heard).toContain('"paused"');
});

test("the clock closes an exam once, however many servers watch it", async () => {
  const { servers, teacher, candidates } = await replicas();
  await candidates[0].save(servers[0]);
  const streams = await Promise.all(
    servers.map((server, at) => candidates[at].person.listen(server, `${EXAM}/events`)),
  );
  await closeSoon((changes) => teacher.send(servers[0], "PATCH", EXAM, changes));
  for (const heard of streams) await expect.poll(heard).toContain('"closed"');
  for (const server of servers) {
    const { students } = await teacher.json(server, "GET", `${EXAM}/results`);
    expect(students.map(({ attemptIds, outcome }) => [attemptIds.length, outcome.ungraded])).toEqual([
      [1, 1],
      [1, 0],
      [1, 0],
      [1, 0],
    ]);
  }
});

test("a revocation on one server holds on the other at once", async () => {
  const { servers, teacher, candidates } = await replicas();
  const headers = { authorization: `Bearer ${await createToken(servers[0], "api")}` };
  const statuses = () =>
    Promise.all(servers.map(async ({ url }) => (await fetch(`${url}/api/v1/quizzes`, { headers })).status));
  expect(await statuses()).toEqual([200, 200]);
  await teacher.json(servers[0], "DELETE", "/app/api/me/tokens/1");
  expect(await statuses()).toEqual([401, 401]);
  await candidates[0].person.json(servers[0], "DELETE", "/app/api/session");
  expect(await candidates[0].save(servers[1])).toBe(401);
});

test("copy-to moves a whole installation, and only into an empty database", async () => {
  const demo = await serverForTest({ flags: ["--demo"] });
  const owner = await Person.byLink(demo, await setupLink(demo));
  const { id } = await owner.json(demo, "POST", "/app/api/courses", { name: "Gone", code: "G" });
  await owner.json(demo, "DELETE", `/app/api/courses/${id}`);
  const picture = new FormData();
  picture.set("file", new Blob(['<svg xmlns="http://www.w3.org/2000/svg"/>']), "dot.svg");
  const image = await owner.json(demo, "POST", "/app/api/pools/1/images", picture);
  const paths = [
    "pools",
    "polls/1",
    "classrooms/1/gradebook",
    "classrooms/1/roster",
    "evaluations/2/statistics",
    "attempts/1/script",
    "pools/4/export",
    `pools/1/images/${image.id}`,
  ];
  const read = (server) =>
    Promise.all(
      paths.map(async (path) =>
        (await (await owner.send(server, "GET", `/app/api/${path}`)).text()).replaceAll(server.url, ""),
      ),
    );
  const before = await read(demo);
  expect(before.join()).not.toContain('"error"');
  await demo.signal("SIGTERM");

  const [source, url] = [await install({ QUIZ_DB: `${demo.folder}/quizhall/demo.db` }), emptyPostgres()];
  expect(await source.quiz("copy-to", url)).toContain("Copied");
  await expect(source.quiz("copy-to", url)).rejects.toThrow("Give an empty one");
  await source.remove();
  const moved = await serverForTest({ env: { QUIZ_DB: url } });
  expect(await read(moved)).toEqual(before);
  expect(await owner.json(moved, "POST", "/app/api/courses", { name: "New", code: "N" })).toMatchObject({ id: id + 1 });
});
