import { availableParallelism } from "node:os";
import { defineConfig } from "vitest/config";

const PROJECTS = {
  mcp: "mcp/**/*.test.ts",
  browser: "browser/**/*.test.ts",
  anki: "anki/**/*.test.ts",
  lti: "lti/**/*.test.ts",
  operations: "operations/**/*.test.ts",
  conformance: "conformance/**/*.test.ts",
  pictures: "pictures/*.ts",
};

export default defineConfig({
  test: {
    // A test mostly waits for its browser and its server, so by default half the machine would be idle.
    maxWorkers: availableParallelism() + 1,
    // These only end a hang: every test starts a debug build, perhaps on a busy machine.
    testTimeout: 120_000,
    hookTimeout: 60_000,
    expect: { requireAssertions: true, poll: { timeout: 20_000 } },
    // It warns at every start that it is set up for development.
    onConsoleLog: (line) => !line.includes("oidc-provider WARNING"),
    projects: Object.entries(PROJECTS).map(([name, files]) => ({
      extends: true,
      test: { name, include: [files] },
    })),
  },
});
