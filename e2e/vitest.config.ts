import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    // These only end a hang: every test starts a debug build, perhaps on a busy machine.
    testTimeout: 120_000,
    hookTimeout: 60_000,
    expect: { requireAssertions: true, poll: { timeout: 20_000 } },
    // It warns at every start that it is set up for development.
    onConsoleLog: (line) => !line.includes("oidc-provider WARNING"),
    projects: ["mcp", "browser", "conformance"].map((name) => ({
      extends: true,
      test: { name, include: [`${name}/**/*.test.ts`] },
    })),
  },
});
