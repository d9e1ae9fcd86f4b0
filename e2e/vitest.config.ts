import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    // These only end a hang: every test starts a debug build, perhaps on a busy machine.
    testTimeout: 60_000,
    hookTimeout: 60_000,
    expect: { requireAssertions: true },
    projects: ["mcp", "conformance"].map((name) => ({
      extends: true,
      test: { name, include: [`${name}/**/*.test.ts`] },
    })),
  },
});
