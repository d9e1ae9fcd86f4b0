import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import { expectAccessible } from "../support/accessibility.ts";
import {
  button,
  card,
  dialog,
  expectGone,
  expectShown,
  expectText,
  expectToast,
  link,
  row,
} from "../support/browser.ts";
import { call } from "../support/classroom.ts";
import { NO_SUCH_MAILBOX, serverWithMail, TRY_LATER } from "../support/mail.ts";
import { browseAsOwner } from "../support/people.ts";
import { serverForTest } from "../support/server.ts";

const tab = (page: Page) =>
  page.getByRole("navigation", { name: "Administration" }).getByRole("link", { name: "Jobs" });

test("an admin sees the letters that did not go out, and retries or dismisses them", async () => {
  const { server, letters, refusals } = await serverWithMail();
  const page = await browseAsOwner(server);
  refusals.set("ada@example.org", NO_SUCH_MAILBOX).set("bo@example.org", NO_SUCH_MAILBOX);
  refusals.set("cy@example.org", NO_SUCH_MAILBOX).set("di@example.org", TRY_LATER);
  for (const email of refusals.keys()) await call(page, "POST", "/admin/users", { email });
  await expect.poll(() => call(page, "GET", "/admin/jobs")).toMatchObject({ failed: 3, failing: 1 });

  await link(page, "Admin").click();
  await expectText(tab(page), "4");
  await expectAccessible(page, "admin-jobs-count");
  await tab(page).click();
  await expectText(card(page, "Jobs"), "3 jobs have failed. 1 job is failing");
  await expectText(row(page, "Sign-in link to ada@example.org"), "The mail server did not take the email");
  await expectText(row(page, "di@example.org"), "Next try");
  await expectGone(button(page, "Dismiss: Sign-in link to di@example.org"));
  await expectAccessible(page, "jobs");

  refusals.delete("ada@example.org");
  await button(page, "Retry: Sign-in link to ada@example.org").click();
  await expectGone(row(page, "ada@example.org"));
  expect(letters).toMatchObject([{ to: ["ada@example.org"] }]);

  // The second half of a double click arrives at the row that has moved up.
  await button(page, "Dismiss: Sign-in link to bo@example.org").dispatchEvent("click", { detail: 2 });
  await expectGone(dialog(page));
  await button(page, "Dismiss: Sign-in link to bo@example.org").click();
  await expectText(dialog(page), "The email will not be sent.");
  await expectAccessible(page, "job-dismiss");
  await button(page, "Dismiss job").click();
  await expectGone(row(page, "bo@example.org"));

  await button(page, "Retry all").click();
  await expectToast(page, "Every job that has had a failure is queued again.");
  await expectText(row(page, "cy@example.org"), "2 failures");
  refusals.clear();
  await button(page, "Retry all").click();
  await expectText(card(page, "Jobs"), "No job is failing.");
  expect(letters.flatMap(({ to }) => to).sort()).toEqual(["ada@example.org", "cy@example.org", "di@example.org"]);

  await link(page, "Audit log").click();
  await expectText(page.getByRole("table"), "Retried an email with a sign-in link");
  await expectText(page.getByRole("table"), "Dismissed an email with a sign-in link");
  await expectText(page.getByRole("table"), "Retried 2 jobs with failures");
});

test("the hourly clean-up is no problem, an unknown job shows, and a long list says that it is cut", async () => {
  const page = await browseAsOwner(await serverForTest(), "/admin/jobs");
  await expectText(row(page, "Hourly clean-up"), "Scheduled");
  await expectText(card(page, "Jobs"), "No job is failing.");
  await expectGone(card(page, "Jobs").getByRole("button"));
  expect(await tab(page).innerText()).toBe("Jobs");
  await expectAccessible(page, "jobs-calm");

  const now = new Date().toISOString();
  const job = {
    kind: "backup",
    about: null,
    state: "waiting",
    createdAt: now,
    runAt: now,
    failures: 0,
    lastError: null,
  };
  const jobs = Array.from({ length: 200 }, (_, id) => ({ ...job, id }));
  await page.route("**/app/api/admin/jobs", (route) =>
    route.fulfill({ json: { waiting: 250, failing: 0, failed: 0, jobs } }),
  );
  await expectShown(page.getByText("Only the first 200 of 250 jobs are shown"));
  expect(await row(page, "Job “backup”").count()).toBe(200);
});
