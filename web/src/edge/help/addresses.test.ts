import { expect, test } from "vitest";
import { ownPage } from "./addresses.ts";

test.for<[string, string | undefined]>([
  ["/evaluations/3/results", "/evaluations/3/results"],
  ["https://quiz.example.org/courses", "/courses"],
  ["/sign-in?next=/app/api/sso/start#Ada", "/sign-in"],
  ["/docs/polls#voting", "/docs/polls#voting"],
  ["polls.md#voting", "/docs/polls#voting"],
  ["index.md", "/docs/"],
  ["https://example.org/courses", undefined],
  ["https://quiz.example.org@example.org/", undefined],
  ["https://quiz.example.org//example.org", undefined],
  ["//example.org", undefined],
  ["/\\example.org", undefined],
  ["/.//example.org", undefined],
  ["blob:https://quiz.example.org/courses", undefined],
  ["mailto:ada@example.org", undefined],
  ["javascript:f()", undefined],
])("%s leads to %s", ([href, path]) => expect(ownPage(href, "https://quiz.example.org")?.path).toBe(path));
