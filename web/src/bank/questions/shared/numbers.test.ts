import { expect, test } from "vitest";
import { authorsNumber } from "./numbers.ts";
import { unmistakable } from "./unmistakable.ts";

test.each([
  [16000, "16\u202f000"],
  [1969, "1969"],
  [-1234567.123456, "−1\u202f234\u202f567.123456"],
  [0.00001, "0.00001"],
  [0.125, "0.125"],
  [1.234, "1.234 (between 1 and 2)"],
  [6.02e23, "6.02 × 10^23"],
  [1e-7, "1 × 10^−7"],
])("%d is shown as %s", (value, shown) => expect(unmistakable(value)).toBe(shown));

test.each<readonly [string, number | undefined]>([
  ["1,5", 1.5],
  ["0,125", 0.125],
  [" −16 000.5 ", -16000.5],
  ["6.02E23", 6.02e23],
  ...["", "-", "16,000", "1 2", "1.2.3", "0x10", "1e999", "5 m"].map((typed) => [typed, undefined] as const),
])("an author's %j is %s", (typed, value) => expect(authorsNumber(typed)).toBe(value));
