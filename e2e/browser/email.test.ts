import { expect, test } from "vitest";
import { expectAccessible } from "../support/accessibility.ts";
import { button, dialog, expectShown, expectText, field, heading, openBrowser } from "../support/browser.ts";
import { NO_SUCH_MAILBOX, SENDER, serverWithMail } from "../support/mail.ts";
import { addPerson, browseAsOwner, signIn, signOut } from "../support/people.ts";

test("an invitation arrives, and its link lets its reader in", async () => {
  const { server, letters } = await serverWithMail();
  const admin = await browseAsOwner(server, "/admin");
  await button(admin, "Add account").click();
  await field(admin, "Email address").fill("ada@example.org");
  await button(dialog(admin), "Add account").click();
  await expectText(dialog(admin), "An email to ada@example.org is on its way");
  await expectAccessible(admin, "sign-in-link-email");
  await expect.poll(() => letters).toMatchObject([{ from: SENDER, to: ["ada@example.org"] }]);

  const page = await openBrowser(server);
  await page.goto(letters[0]?.link ?? "");
  await field(page, "Password").fill("a long password");
  await button(page, "Sign in").click();
  await expectShown(heading(page, "Your quizzes"));
});

test("a password reset arrives and works, and a stranger's address gets the same answer but no letter", async () => {
  const { server, letters } = await serverWithMail();
  const ada = addPerson(server, "Ada");
  const page = await openBrowser(server);
  await page.goto("/sign-in");
  await button(page, "Forgot your password?").click();
  for (const email of ["stranger@example.org", ada.email]) {
    await field(dialog(page), "Email address").fill(email);
    await button(page, "Send the link").click();
    await expectText(dialog(page), `If ${email} is the verified address of an active account, a link is on its way.`);
  }
  await expectAccessible(page, "forgotten-password-email");
  await expect.poll(() => letters.length).toBe(1);

  await page.goto(letters[0]?.link ?? "");
  await field(page, "New password (optional)").fill("a better password");
  await expectText(page.getByRole("main"), "revokes your tokens and disconnects your assistants");
  await expectAccessible(page, "welcome-back");
  await button(page, "Sign in").click();
  await signOut(page);
  await signIn(page, ada);
  await expectShown(page.getByRole("alert"));
  await signIn(page, { ...ada, password: "a better password" });
  await expectShown(heading(page, "Your quizzes"));
  expect(letters).toMatchObject([{ to: [ada.email], subject: expect.stringContaining("password") }]);
});

test("a sign-in link's dialog says when the mail server has refused its email", async () => {
  const { server, refusals } = await serverWithMail();
  const { email } = addPerson(server, "Ada");
  refusals.set(email, NO_SUCH_MAILBOX);
  const admin = await browseAsOwner(server, "/admin");
  await button(admin, `Sign-in link for ${email}`).click();
  await expectText(dialog(admin), `The mail server refused the email to ${email}`);
  await expectText(dialog(admin), "The mailbox is unavailable");
  await expectText(dialog(admin), "Phones cannot reach this server’s address.");
  await expectAccessible(admin, "sign-in-link-refused");
});
