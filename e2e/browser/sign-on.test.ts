import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import { expectAccessible } from "../support/accessibility.ts";
import { expectShown, expectText, fetchIn, heading, openBrowser } from "../support/browser.ts";
import { addPerson } from "../support/people.ts";
import { serverWithProvider } from "../support/provider.ts";

const ADA = { sub: "ada-1", email: "ada@example.org", email_verified: true, name: "Ada Lovelace" };

const me = (page: Page) => fetchIn(page, "GET", "/app/api/me");

async function expectTurnedAway(page: Page, explanation: string) {
  await expectText(page.getByRole("alert"), explanation);
  expect((await me(page)).status).toBe(401);
}

test("a new person becomes a student, and arrives where they were going", async () => {
  const { signOn } = await serverWithProvider();
  const page = await signOn(ADA, "/settings");
  await expectShown(heading(page, "Settings"));
  expect((await me(page)).body).toMatchObject({
    email: ADA.email,
    name: ADA.name,
    role: "student",
    hasPassword: false,
  });
});

test("a returning person is known by their subject, though their address changed", async () => {
  const { signOn } = await serverWithProvider();
  const before = await me(await signOn(ADA));
  const after = await me(await signOn({ ...ADA, email: "countess@example.org" }));
  expect(after).toMatchObject({ status: 200, body: { id: before.body.id } });
});

test("a vouched address opens the account that an admin made", async () => {
  const { server, signOn } = await serverWithProvider();
  addPerson(server, "Ada", "teacher");
  expect((await me(await signOn(ADA))).body).toMatchObject({ name: "Ada", role: "teacher", hasPassword: true });
});

test("an unverified address claims nothing", async () => {
  const { server, signOn } = await serverWithProvider();
  addPerson(server, "Ada", "teacher");
  const page = await signOn({ ...ADA, email_verified: false });
  await expectTurnedAway(page, "An account has your address already");
  await expectAccessible(page, "sign-in-sso");
});

test("a vouched address takes over an unverified account, and ends its password, sign-ins and tokens", async () => {
  const { server, signOn } = await serverWithProvider();
  const squatter = { ...ADA, sub: "someone-else", email_verified: false };
  const theirs = await signOn(squatter);
  const password = "the squatter's password";
  const { id } = (await fetchIn(theirs, "PUT", "/app/api/me/password", { password })).body;
  const { token } = (await fetchIn(theirs, "POST", "/app/api/me/tokens", { name: "Kept", scope: "api" })).body;
  const statuses = async () => [
    (await me(theirs)).status,
    (await fetch(`${server.url}/app/api/me`, { headers: { Authorization: `Bearer ${token}` } })).status,
    (await fetchIn(theirs, "POST", "/app/api/session", { email: ADA.email, password })).status,
  ];
  expect(await statuses()).toEqual([200, 200, 200]);

  expect((await me(await signOn(ADA))).body).toMatchObject({ id, hasPassword: false });
  expect(await statuses()).toEqual([401, 401, 401]);
  await expectTurnedAway(await signOn(squatter), "An account has your address already");
});

test("a callback with a real code and a forged state fails", async () => {
  const { server, answerAs } = await serverWithProvider();
  answerAs(ADA);
  const page = await openBrowser(server);
  let next = new URL("/app/api/sso/start", server.url);
  while (next.pathname !== "/app/api/sso/callback") {
    const response = await page.request.get(next.href, { maxRedirects: 0 });
    expect(response.headers().location).toBeDefined();
    next = new URL(response.headers().location ?? "", next);
  }
  expect(next.searchParams.get("code")).toBeTruthy();

  next.searchParams.set("state", "forged");
  await page.goto(next.href);
  await expectTurnedAway(page, "did not go through");
});

test("a cancelled login, a missing address and a disabled account are each explained", async () => {
  const { server, signOn } = await serverWithProvider();
  await expectTurnedAway(await signOn(undefined), "was cancelled");
  await expectTurnedAway(await signOn({ sub: "no-address" }), "no email address");

  await server.quiz("user", "disable", addPerson(server, "Ada").email);
  await expectTurnedAway(await signOn(ADA), "Your account is disabled");
});
