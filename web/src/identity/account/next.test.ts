import { expect, test } from "vitest";
import { safeNext } from "./next.ts";

test.each(["/settings", "/connect/abc_1-2", "/admin/audit?action=user.create#top"])("%s is followed", (path) => {
  expect(safeNext(path)).toBe(path);
});

test.each([
  null,
  "",
  "settings",
  "https://elsewhere.test/",
  "//elsewhere.test",
  "/\\elsewhere.test",
  "/\t/elsewhere.test",
  "/.//elsewhere.test",
  "//",
  "javascript:alert(1)",
])("%j leads home", (next) => {
  expect(safeNext(next)).toBe("/");
});
