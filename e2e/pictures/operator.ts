import { test } from "vitest";
import { button, dialog, expectShown, field, heading } from "../support/browser.ts";
import { fillInWelcome, getStarted, takePicture, wholePage } from "../support/pictures.ts";
import { serverForTest } from "../support/server.ts";

test("the screens of operator.md", async () => {
  const page = await fillInWelcome(await serverForTest(), "Olga");
  await takePicture("operator-welcome", ...wholePage(page));
  await button(page, "Get started").click();
  await expectShown(heading(page, "Your quizzes"));

  await page.goto("/admin");
  await button(page, "Add account").click();
  await field(page, "Email address").fill("tara@example.org");
  await page.getByRole("radio", { name: "Teacher" }).check();
  await takePicture("operator-accounts", dialog(page));
});

test("the screen of client.md", async () => {
  const page = await getStarted(await serverForTest(), "Olga");
  await page.goto("/settings");
  await button(page, "New token").click();
  await field(dialog(page), "Name").fill("My script");
  await dialog(page).getByRole("radio", { name: "Full API" }).check();
  await takePicture("client-token", dialog(page));
});
