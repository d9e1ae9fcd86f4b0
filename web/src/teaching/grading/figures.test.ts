import { expect, test, vi } from "vitest";
import { gradeText } from "./figures.ts";
import { readEntry, typedEntry } from "./gradebook/typed/entries.ts";

vi.mock("../../platform/language/locale.ts", () => ({ language: "de", locale: "de-DE" }));

test("a grade gets the language's decimal mark, and keeps the server's digits", () => {
  expect(["4.0", "3.75", "6", "1200", "B+", "01"].map((text) => gradeText(text, false))).toEqual([
    "4,0",
    "3,75",
    "6",
    "1200",
    "B+",
    "01",
  ]);
  expect(gradeText("49.99", true)).toBe("49,99\u00a0%");
});

test("points are read with a comma or a point, and as their own field shows them", () => {
  expect(["1,5", "1.5", typedEntry(1200)].map((typed) => readEntry(typed, 2000))).toEqual([1.5, 1.5, 1200]);
});
