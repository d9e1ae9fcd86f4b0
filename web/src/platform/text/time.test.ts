import { expect, test } from "vitest";
import { DAY, fromNow, MINUTE, onAClock } from "./time.ts";

test.each([
  [-20_000, "just now"],
  [-MINUTE, "1 minute ago"],
  [-59.9 * MINUTE, "1 hour ago"],
  [-3 * DAY, "3 days ago"],
  [90 * DAY - MINUTE, "in 90 days"],
  [200 * DAY, "in 7 months"],
  [365 * DAY - MINUTE, "in 1 year"],
])("%d ms from now is %s", (offset, words) => {
  expect(fromNow(offset)).toBe(words);
});

test.each([
  [0, "0:00"],
  [245, "4:05"],
  [3600, "1:00:00"],
  [86_399, "23:59:59"],
])("%d seconds on a clock are %s", (seconds, shown) => {
  expect(onAClock(seconds)).toBe(shown);
});
