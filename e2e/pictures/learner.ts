import { test } from "vitest";
import { button, card, dialog, expectShown, field, heading, link } from "../support/browser.ts";
import { exampleIn, getStarted, previewPasted, takePicture } from "../support/pictures.ts";
import { serverForTest } from "../support/server.ts";

const DAY_MS = 86_400_000;

test("the steps of learner.md", async () => {
  const page = await getStarted(await serverForTest(), "Lea");
  await previewPasted(page, exampleIn("learner"));
  await expectShown(button(page, "Import 2 questions"));
  await takePicture("learner-import", dialog(page));
  await button(page, "Import 2 questions").click();

  await link(page, "Practise").click();
  await button(page, "Start").click();
  for (const [index, onward] of ["Next", "See results"].entries()) {
    await expectShown(heading(page, `Question ${index + 1} of 2`));
    await page.getByRole("radio", { name: /Nile|Danube/ }).check();
    await button(page, "Check").click();
    await expectShown(heading(page, "Right"));
    if (await page.getByText("Nile delta").isVisible()) {
      await takePicture("learner-answer", heading(page, `Question ${index + 1} of 2`), button(page, onward));
    }
    await button(page, onward).click();
  }
  await expectShown(page.getByText("100%").first());

  await link(page, "Quizzes").click();
  await link(page, "Practise Rivers").click();
  await link(page, "Progress").click();
  await button(page, "Set an exam date").click();
  await field(page, "Exam date").fill(new Date(Date.now() + 60 * DAY_MS).toISOString().slice(0, 10));
  await button(page, "Save").click();
  const exam = page.getByRole("region", { name: /^Exam in/ });
  await takePicture("learner-plan", heading(page, "Rivers"), card(page, "Today"), exam);
  await link(page, "Quizzes").click();
  await expectShown(heading(page, "Your quizzes"));
  await expectShown(card(page, "Today"));
});
