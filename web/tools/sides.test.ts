import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";

const SOURCE = join(import.meta.dirname, "../src");
/** `left: 50%` is the middle from either side. */
const PHYSICAL = /^\s*(?:[\w-]+-)?(?:left|right)(?:-\w+)?:(?! 50%)|(?:text-align|float|clear): (?:left|right)/;

test("styles name the start and the end of a line, so that a right-to-left language turns them", () => {
  const sheets = readdirSync(SOURCE, { recursive: true, encoding: "utf8" }).filter((path) => path.endsWith(".css"));
  const lines = sheets.flatMap((path) =>
    readFileSync(join(SOURCE, path), "utf8")
      .split("\n")
      .map((line) => ({ path, line })),
  );
  expect(lines.filter(({ line }) => PHYSICAL.test(line))).toEqual([]);
  expect(["  margin-left: 0;", "  text-align: right;"].filter((line) => PHYSICAL.test(line))).toHaveLength(2);
});
