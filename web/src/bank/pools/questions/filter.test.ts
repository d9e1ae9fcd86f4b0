import { expect, test } from "vitest";
import { isFiltered, questionFilter } from "./filter.ts";

const read = (search: string) => questionFilter(new URLSearchParams(search));

test("each part of the filter is read from the address", () => {
  expect(read("search=+c%2B%2B+&category=7&tag=a%26b&type=cloze&state=draft")).toEqual({
    search: "c++",
    categoryId: 7,
    tag: "a&b",
    type: "cloze",
    state: "draft",
  });
});

test.each(["", "search=+&tag=", "category=-1", "category=1e99", "type=constructor&state=gone"])(
  "'%s' filters nothing",
  (search) => expect(isFiltered(read(search))).toBe(false),
);
