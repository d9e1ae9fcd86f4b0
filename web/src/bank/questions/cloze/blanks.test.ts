import { expect, test } from "vitest";
import { asDropdown, asTyped, withBlank, withoutBlank, withPrompt } from "./blanks.ts";

const typed = (text: string) => ({ answers: [{ text }] });
const ONE = { prompt: "Red and {{1}} make purple", blanks: [typed("blue")] };
const TWO = { prompt: "{{1}} and {{2}} make purple", blanks: [typed("Red"), typed("blue")] };

test("blanks are numbered as they are read, and a selected space stays in the text", () => {
  expect(withBlank(ONE, 0, 4)).toEqual(TWO);
});

test("a selection that touches a blank takes nothing out of the text", () => {
  expect(withBlank(ONE, 0, 10)).toEqual({
    prompt: "Red and {{1}}{{2}} make purple",
    blanks: [typed("blue"), typed("")],
  });
});

test("a removed blank gives its word back", () => {
  expect(withoutBlank(TWO, 0)).toEqual(ONE);
  expect(withoutBlank({ prompt: "a {{1}}", blanks: [typed("$&")] }, 0).prompt).toBe("a $&");
});

test("a typed marker gets a blank, and a deleted one keeps its answers", () => {
  expect(withPrompt(ONE, "{{1}} {{2}} {{9}}").blanks).toEqual([typed("blue"), typed("")]);
  expect(withPrompt(ONE, "Red and {{1").blanks).toEqual(ONE.blanks);
});

test("a dropdown that is made typed and turned back is as it was", () => {
  const dropdown = {
    weight: 2,
    choices: [
      { text: "blue", correct: true },
      { text: "green", correct: false, feedback: "That makes brown." },
    ],
  };
  expect(asDropdown(asTyped(dropdown))).toEqual(dropdown);
});
