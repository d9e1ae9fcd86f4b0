import type { Page } from "playwright-core";
import { expect } from "vitest";
import { button, card, expectToast, fetchIn, field } from "./browser.ts";
import { addPerson, browseAs } from "./people.ts";
import { type ServerOptions, serverForTest } from "./server.ts";

/** Would run, or at least lose its brackets, if it were ever taken for HTML. */
export const SCRIPT = "<script>throw 1</script><img src=x onerror=alert(1)>";

/** A question as a YAML file has it. */
export const choice = (question: string, more: object = {}) => ({
  question,
  choices: ["Yes", "No"],
  answer: "Yes",
  ...more,
});

export const SCIENCE = [
  choice("Does light bend in water?", { category: "Physics / Optics", tags: ["easy"] }),
  choice("Is a lens called convex when it bulges?", { category: "Physics / Optics" }),
  choice("Did Ampère study currents?", { category: "Physics", tags: ["easy", "history"] }),
  { type: "short", question: "What is the symbol of iron?", answers: ["Fe"], category: "Chemistry" },
  { type: "open", question: "Why is the sky blue?", reference: "Air scatters short waves most." },
];

export async function signedInTeacher(options?: ServerOptions) {
  const server = await serverForTest(options);
  return { server, page: await browseAs(server, addPerson(server, "Tara", "teacher")) };
}

/** Makes a quiz through the API, as whoever is signed in, and gives its id. */
export async function addPool(page: Page, name: string, questions: object[] = []): Promise<number> {
  const id = (await fetchIn(page, "POST", "/app/api/pools", { name })).body.id as number;
  if (questions.length === 0) return id;
  const imported = await page.evaluate(
    async ({ id, text }) => {
      const body = new FormData();
      body.set("file", new File([text], "questions.json"));
      return (await fetch(`/app/api/pools/${id}/import`, { method: "POST", body })).json();
    },
    { id, text: JSON.stringify(questions) },
  );
  expect(imported).toMatchObject({ imported: questions.length });
  return id;
}

/** A teacher who is looking at a quiz of their own. */
export async function openPool(questions: object[] = SCIENCE, name = "Science") {
  const { server, page } = await signedInTeacher();
  const id = await addPool(page, name, questions);
  await page.goto(`/pools/${id}`);
  return { server, page, id };
}

export const questionRows = (page: Page) => card(page, "Questions").getByRole("listitem");
export const categories = (page: Page) => page.getByRole("navigation", { name: "Categories" });
export const category = (page: Page, name: string) => categories(page).getByRole("link").filter({ hasText: name });
export const tab = (page: Page, name: string) =>
  page.getByRole("navigation", { name: "Quiz" }).getByRole("link", { name });
export const selectAll = (page: Page) => field(page, "Select all that match");

export const expectTally = (page: Page, text: string) =>
  expect.poll(() => card(page, "Questions").getByRole("status").innerText()).toBe(text);
export { expectToast };

export async function undo(page: Page, outcome: string) {
  await button(page, "Undo").click();
  await expectToast(page, outcome);
}

/** Each question's category and tags, as the server has them. */
export async function filing(page: Page, id: number) {
  const { items } = (await fetchIn(page, "GET", `/app/api/pools/${id}/questions`)).body;
  return (items as { category: string | null; tags: string[] }[]).map(({ category, tags }) => [category, ...tags]);
}
