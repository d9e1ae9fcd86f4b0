import { expect, test } from "vitest";
import { spaced, ticksUpTo } from "./scale.ts";

test.for([
  [0, [0, 1]],
  [3, [0, 1, 2, 3]],
  [7, [0, 2, 4, 6, 8]],
  [100, [0, 50, 100]],
  [272, [0, 100, 200, 300]],
] as const)("the axis for %i is round", ([highest, ticks]) => {
  expect(ticksUpTo(highest)).toEqual(ticks);
});

test("an axis always reaches the highest value, in five ticks at most", () => {
  for (let highest = 0; highest < 3000; highest += 7) {
    const ticks = ticksUpTo(highest);
    expect(ticks.at(-1)).toBeGreaterThanOrEqual(highest);
    expect(ticks.length).toBeLessThanOrEqual(5);
  }
});

test("labels are thinned evenly", () => {
  expect(spaced(0, 4)).toEqual([]);
  expect(spaced(3, 4)).toEqual([0, 1, 2]);
  expect(spaced(22, 4)).toEqual([0, 6, 12, 18]);
});
