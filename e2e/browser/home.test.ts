import { expect, test } from "vitest";
import { expectAccessible } from "../support/accessibility.ts";
import { card, expectShown, link } from "../support/browser.ts";
import { handIn, inMinutes, sitting } from "../support/sitting.ts";

test("the home pages say what needs a teacher and a student next", async () => {
  const { teacher, page: student, exam, attempt, startEvaluation } = await sitting();
  await startEvaluation({ opensAt: inMinutes(90) }, "Final");
  async function expectDuties(...rows) {
    await teacher.goto("/");
    const duties = card(teacher, "Next in your courses").getByRole("listitem");
    await expect.poll(() => duties.locator(".row-title, .badge").allInnerTexts()).toEqual(rows.flat());
  }

  await expectDuties(["Midterm", "Under way"], ["Final", "Coming up"]);
  await expectAccessible(teacher, "home-duties");
  await link(student, "Home").click();
  await expectShown(student.getByText("Next, finish “Midterm”."));

  await student.goto(attempt);
  await student.getByRole("radio").first().check();
  await handIn(student);
  await link(student, "Home").click();
  await expectShown(student.getByText(/^Next, “Final” opens \d/));
  await exam.move("close");
  await expectDuties(["Midterm", "Not released yet"], ["Final", "Coming up"]);
  await exam.move("release");
  await expectDuties(["Final", "Coming up"]);
});
