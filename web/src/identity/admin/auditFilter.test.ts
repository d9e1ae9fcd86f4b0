import { expect, test } from "vitest";
import { auditFilter } from "./auditFilter.ts";

test("a range of days includes its last day whole", () => {
  const { since, until } = auditFilter(new URLSearchParams("from=2026-01-31&to=2026-01-31"));
  expect(since).toBe(new Date(2026, 0, 31).toISOString());
  expect(until).toBe(new Date(2026, 1, 1).toISOString());
});

test("what makes no sense filters nothing", () => {
  const search = "actor=me&action=constructor&credential=magic&from=0020-01-01&to=2026-13-45";
  expect(auditFilter(new URLSearchParams(search))).toEqual({});
});
