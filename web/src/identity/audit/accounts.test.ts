import { expect, test } from "vitest";
import { sentence } from "./sentences.ts";

const email = "new@example.org";
const update = (payload: Record<string, unknown>, personName: string | null = "Ada") =>
  sentence({ action: "user.update", personName, payload });

test("an entry tells each change, and nothing that stayed", () => {
  expect(update({ email, emailChanged: true, nameChanged: true, role: null, disabled: true })).toBe(
    `Changed the address of ${email}. Changed the name of ${email}. Disabled ${email}`,
  );
  expect(update({ email, role: null, disabled: null })).toBe(`Saved the details of ${email}`);
});

test("a choice of language is told, also when it is the browser's again", () => {
  expect(update({ language: "fr" })).toBe("Changed their language to French");
  expect(update({ language: null })).toBe("Changed their language to their browser’s");
});

test("an account goes by its address, or its name if it has none, unless it was erased", () => {
  expect(update({ role: "admin" })).toBe("Changed the role of Ada to admin");
  expect(update({ role: "admin" }, null)).toBe("Changed the role of an erased account to admin");
});
