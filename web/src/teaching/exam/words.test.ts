import { expect, test } from "vitest";
import { listed, moment, span, when } from "./words.ts";

test.each([
  [1, "1 second"],
  [60, "1 minute"],
  [119, "119 seconds"],
  [4559, "1 hour 15 minutes"],
  [2 * 86_400 + 60, "2 days 1 minute"],
])("%d seconds are %s", (seconds, words) => {
  expect(span(seconds)).toBe(words);
});

test("in English, a time inside a sentence is written as one that stands alone", () => {
  for (const at of [new Date().toISOString(), "2020-06-03T09:15:00Z"]) {
    for (const zone of [undefined, "Asia/Kathmandu"]) expect(when(at, zone)).toBe(moment(at, zone));
  }
});

test("a long list of names ends with how many are left, but never with 1 more", () => {
  expect(listed([..."ABCDEFGHI"])).toBe("A, B, C, D, E, F, G, H and I");
  expect(listed([..."ABCDEFGHIJ"])).toBe("A, B, C, D, E, F, G, H and 2 more");
});
