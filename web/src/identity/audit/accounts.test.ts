import { expect, test } from "vitest";
import { accountChanges } from "./accounts.ts";

const email = "new@example.org";

test("an entry tells each change, and an address only if it changed", () => {
  expect(accountChanges({ email, emailBefore: "old@example.org", name: "Ada", role: null, disabled: true })).toBe(
    `Changed the address old@example.org to ${email}. Changed the name of ${email} to “Ada”. Disabled the account ${email}`,
  );
  expect(accountChanges({ email, name: null, role: "admin", disabled: null })).toBe(
    `Changed the role of ${email} to admin`,
  );
  expect(accountChanges({ email, name: null, role: null, disabled: null })).toBe(`Saved the account ${email}`);
});
