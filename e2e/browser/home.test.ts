import { expect, test } from "vitest";
import { expectAccessible } from "../support/accessibility.ts";
import { card, expectShown, link } from "../support/browser.ts";
import { handIn, inMinutes, sitting } from "../support/sitting.ts";

test("the home pages say what needs a teacher and a student next", async () => {
  const { teacher, page: student, exam, startEvaluation } = await sitting();
  await startEvaluation({ opensAt: inMinutes(90) }, "Final");
  async function expectDuties(...rows) {
    await teacher.goto("/");
    const duties = card(teacher, "Next in your courses").getByRole("listitem");
    await expect.poll(() => duties.locator(".row-title, .badge").allInnerTexts()).toEqual(rows.flat());
  }

  await expectDuties(["Midterm", "Under way"], ["Final", "Coming up"]);
  await expectShown(teacher.getByText("1 working, 0 finished"));
  await expectAccessible(teacher, "home-duties");
  await link(student, "Home").click();
  await expectShown(student.getByText("Next, finish “Midterm”."));

  await student.getByRole("link", { name: "Continue" }).click();
  await expectShown(student.getByRole("heading", { name: /^Question 1 of/ }));
  await handIn(student);
  await link(student, "Home").click();
  await expectShown(student.getByText(/^Next, “Final” opens \d/));
  await exam.move("close");
  await expectDuties(["Midterm", "Not released yet"], ["Final", "Coming up"]);
  await exam.move("release");
  await expectDuties(["Final", "Coming up"]);
});
