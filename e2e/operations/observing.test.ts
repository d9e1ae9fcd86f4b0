import { expect, test } from "vitest";
import { serverForTest } from "../support/server.ts";

test("the JSON log has a line for each request, with its id and without its address", async () => {
  const server = await serverForTest({ env: { QUIZ_LOG: "json" }, keepsLog: true });
  const reply = await fetch(`${server.url}/app/api/ballots/K7M2PQ?from=phone`);
  await expect.poll(server.logged).toContain("\n");
  expect(JSON.parse(server.logged())).toMatchObject({
    level: "INFO",
    method: "GET",
    route: "/app/api/ballots/{code}",
    status: 404,
    span: { id: reply.headers.get("x-request-id") },
  });
  expect(server.logged()).not.toMatch(/K7M2PQ|phone/);
});

test("metrics are served at an address of their own, once one is given", async () => {
  const server = await serverForTest({ env: { QUIZ_METRICS_ADDR: "127.0.0.1:0" } });
  await fetch(`${server.url}/ready`);
  await expect.poll(server.printed).toContain("/metrics");
  const metrics = await fetch(/http\S+\/metrics/.exec(server.printed())[0]);
  expect(await metrics.text()).toContain('quizhall_requests_total{method="GET",route="/ready",status="200"} 1');
});
