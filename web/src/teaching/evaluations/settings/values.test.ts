import { expect, test } from "vitest";
import { changesOf } from "./values.ts";

const sent = (changed: Parameters<typeof changesOf>[0]) => JSON.parse(JSON.stringify(changesOf(changed)));

test("only what was changed is sent, and an emptied field clears its setting", () => {
  expect(sent({ minutes: "1,5", closesAt: "", maxAttempts: " " })).toEqual({
    durationS: 90,
    movedClose: null,
    maxAttempts: null,
  });
});

test("a time is read in the browser's zone", () => {
  expect(sent({ opensAt: "2027-07-01T09:30" })).toEqual({ opensAt: new Date(2027, 6, 1, 9, 30).toISOString() });
});

test("what is no number is refused under its field's name", () => {
  const bands = [
    { name: "Pass", from: "50%", passes: true },
    { name: "Fail", from: "none", passes: false },
  ];
  const refusal = { details: [expect.objectContaining({ field: "gradingScale.bands.1.from" })] };
  expect(() => changesOf({ gradingScale: { kind: "bands", bands } })).toThrow(expect.objectContaining(refusal));
});
