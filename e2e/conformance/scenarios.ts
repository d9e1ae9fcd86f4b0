export interface Scenario {
  revision: string;
  name: string;
  /** A scenario that is skipped exits 0, so only the count shows that it ran. */
  passes: number;
  /** The checks that fail for want of a diagnostic tool, each with the tool that it asks for. */
  needFixtures?: Record<string, string>;
}

/** The scenarios that apply to a product. Most others call fixture tools that only a test server has. */
export const scenarios: Scenario[] = [
  { revision: "2025-11-25", name: "server-initialize", passes: 2 },
  { revision: "2025-11-25", name: "ping", passes: 2 },
  { revision: "2025-11-25", name: "tools-list", passes: 3 },
  { revision: "2025-11-25", name: "resources-list", passes: 2 },
  { revision: "2025-11-25", name: "prompts-list", passes: 2 },
  { revision: "2025-11-25", name: "dns-rebinding-protection", passes: 2 },
  { revision: "2026-07-28", name: "tools-list", passes: 4 },
  { revision: "2026-07-28", name: "resources-list", passes: 2 },
  { revision: "2026-07-28", name: "prompts-list", passes: 2 },
  { revision: "2026-07-28", name: "dns-rebinding-protection", passes: 2 },
  {
    revision: "2026-07-28",
    name: "server-stateless",
    // Five more are skipped, as the server offers no subscriptions.
    passes: 21,
    needFixtures: {
      "sep-2575-server-rejects-undeclared-capability": "test_missing_capability",
      "sep-2575-missing-capability-http-400": "test_missing_capability",
      "sep-2575-http-server-no-independent-requests-on-stream": "test_streaming_elicitation",
      "sep-2575-server-no-log-without-loglevel": "test_logging_tool",
    },
  },
  { revision: "2026-07-28", name: "caching", passes: 8 },
  { revision: "2026-07-28", name: "http-header-validation", passes: 14 },
  { revision: "2026-07-28", name: "sep-2164-resource-not-found", passes: 4 },
  { revision: "2026-07-28", name: "server-sse-multiple-streams", passes: 1 },
  { revision: "2026-07-28", name: "input-required-result-unsupported-methods", passes: 2 },
];
