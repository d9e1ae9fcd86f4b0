import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { ROOT } from "./catalogues.ts";
import { sourcesOf } from "./extract.ts";
import { unmarkedIn } from "./unmarked.ts";

test("no words for people stand outside a message", () => {
  expect(sourcesOf("web").flatMap((file) => unmarkedIn(file, readFileSync(join(ROOT, file), "utf8")))).toEqual([]);
}, 120_000);

test.each(["<p>Saved</p>", '<Field label="Name" />', 'toast("It is saved.")', "<p>{count} left</p>"])(
  "%s is found",
  (source) => {
    expect(unmarkedIn("web/src/a.tsx", source)).toHaveLength(1);
  },
);
