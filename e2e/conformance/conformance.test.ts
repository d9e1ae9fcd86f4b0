import { beforeAll, expect, test } from "vitest";
import { serverForTest } from "../support/server.ts";
import { scenarios } from "./scenarios.ts";
import { findNode, runScenario } from "./suite.ts";

const TIME_TO_INSTALL_NODE = 600_000;

let node: string;
beforeAll(async () => {
  node = await findNode();
}, TIME_TO_INSTALL_NODE);

for (const scenario of scenarios) {
  test(`${scenario.revision} ${scenario.name}`, async () => {
    // The suite sends no token.
    const checks = await runScenario(node, await serverForTest({ flags: ["--open"] }), scenario);

    const faults = checks.filter(({ status }) => !["SUCCESS", "INFO", "SKIPPED"].includes(status));
    const excused = Object.entries(scenario.needFixtures ?? {}).map(([id, tool]) => ({
      id,
      status: "FAILURE",
      errorMessage: expect.stringContaining(`does not list the diagnostic tool '${tool}'`),
    }));
    expect(faults).toEqual(excused);
    expect(checks.filter(({ status }) => status === "SUCCESS")).toHaveLength(scenario.passes);
  });
}
