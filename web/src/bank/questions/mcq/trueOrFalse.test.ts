import { expect, test, vi } from "vitest";

vi.mock("../../../platform/language/messages.tsx", () => ({
  i18n: { _: ({ message }: { message: string }) => ({ True: "Vrai", False: "Faux" })[message] },
}));

import { inReadersWords, inStoredWords } from "./trueOrFalse.ts";

const choices = (texts: string) => texts.split(",").map((text) => ({ text }));

test.each([
  ["True,False", "Vrai,Faux"],
  ["False,True,", "Faux,Vrai,"],
  ["True,False,None", "True,False,None"],
  ["True,Maybe", "True,Maybe"],
  ["true,false", "true,false"],
])("the choices %s are shown as %s, and stored as they were", (stored, shown) => {
  expect(inReadersWords(choices(stored))).toEqual(choices(shown));
  expect(inStoredWords(choices(shown))).toEqual(choices(stored));
});

test("once one of the two is reworded, both are the author's", () =>
  expect(inStoredWords(choices("Vrai,Jamais"))).toEqual(choices("Vrai,Jamais")));
