import type { Locator, Page } from "playwright-core";
import { expect, test } from "vitest";
import { expectAccessible } from "../support/accessibility.ts";
import {
  button,
  dialog,
  expectFocused,
  expectGone,
  expectShown,
  expectText,
  fetchIn,
  field,
} from "../support/browser.ts";
import { expectValue, fillIn, openEditor, openQuestion, preview, publish, stored } from "../support/editor.ts";
import { expectPlays, tone } from "../support/sound.ts";

const SVG = `<svg xmlns="http://www.w3.org/2000/svg" width="120" height="60"><circle cx="60" cy="30" r="25"/></svg>`;

async function copyPicture(page: Page) {
  await page.evaluate(async () => {
    const canvas = new OffscreenCanvas(200, 80);
    canvas.getContext("2d")?.fillRect(20, 20, 160, 40);
    await navigator.clipboard.write([new ClipboardItem({ "image/png": canvas.convertToBlob() })]);
  });
}

const expectLoaded = (image: Locator, width: number) =>
  expect.poll(() => image.evaluate((element: HTMLImageElement) => element.naturalWidth)).toBe(width);

test("an image is pasted, dropped or picked, and the plain text around it reads as before", async () => {
  const { page } = await openEditor();
  const image = (name: string) => preview(page).getByRole("img", { name, exact: true });
  await field(page, "A is right").check();
  await fillIn(page, { "Choice 3": "2*3*4", Question: "What is this? " });
  await copyPicture(page);
  await page.keyboard.press("Control+V");
  await expectLoaded(image("image"), 200);
  await page.keyboard.type("a bar");
  await expectShown(image("a bar"));
  await expectValue(field(page, "Format"), "markdown");
  await expectText(preview(page), "2*3*4");

  const dataTransfer = await page.evaluateHandle((svg) => {
    const carried = new DataTransfer();
    carried.items.add(new File([svg], "a_dot.svg"));
    return carried;
  }, SVG);
  await field(page, "Choice 1").dispatchEvent("drop", { dataTransfer });
  await expectLoaded(image("a dot"), 120);

  async function pick(name: string, content: string) {
    await field(page, "Choice 2").focus();
    const [chooser] = await Promise.all([page.waitForEvent("filechooser"), button(page, "Picture or sound").click()]);
    await chooser.setFiles({ name, mimeType: "image/svg+xml", buffer: Buffer.from(content) });
  }
  await pick("notes.svg", "no picture");
  await expectText(page.getByRole("alert"), "The file is not a picture (PNG, JPEG, GIF, WebP or SVG) or a sound");
  await pick("disc.svg", SVG);
  await expectLoaded(image("disc"), 120);
  await expectAccessible(page, "editor-images");

  const shows = (words: string) => expect.stringMatching(new RegExp(`!\\[${words}\\]\\(image:\\w{32}\\)$`));
  expect(await publish(page)).toMatchObject({
    prompt: shows("a bar"),
    choices: [{ text: shows("a dot") }, { text: shows("disc") }, { text: "2\\*3\\*4" }],
  });
});

test("a sound is picked, and plays", async () => {
  const { page } = await openEditor();
  await field(page, "Question").fill("Which word is this? ");
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), button(page, "Picture or sound").click()]);
  await chooser.setFiles({ name: "the answer.wav", mimeType: "audio/wav", buffer: tone() });
  await expectPlays(field(preview(page), "sound"));
  expect(await field(page, "Question").inputValue()).toMatch(/\? !\[sound\]\(image:sound-\w{32}\)$/);
  await expectAccessible(page, "editor-sound");
});

test("the toolbar marks the selection, and Markdown shows maths, code and tables", async () => {
  const { page } = await openEditor();
  await field(page, "Format").selectOption("markdown");
  await button(page, "True or false").click();
  await field(page, "A is right").check();
  await field(page, "Question").fill("x^2 ");
  await page.keyboard.press("Control+A");
  await button(page, "Maths").click();
  await expectValue(field(page, "Question"), "$x^2$ ");
  await page.keyboard.press("Control+Z");
  await expectValue(field(page, "Question"), "x^2 ");

  const code = "```python\ndef square(x):\n    return x * x  # a line that is too long for a phone to show\n```";
  await field(page, "Question").fill(`Does this give **exactly** $x^2$?\n\n${code}\n\nx | result\n-|-\n3 | 9`);
  for (const part of ["strong", ".katex", ".hljs-keyword", "table"])
    await expectShown(preview(page).locator(part).first());
  await expectAccessible(page, "editor-markdown");
});

const SCRIPT = "<script>window.ran=1</script>";
const markup = (name: string) =>
  `${name} ${SCRIPT} <img src=x onerror="window.ran=1"> [link](javascript:window.ran=1) <javascript:window.ran=1>`;

const choices = [
  { text: markup("right"), correct: true, feedback: markup("feedback") },
  { text: markup("wrong"), feedback: markup("feedback") },
];
const answers = [
  { text: markup("typed"), feedback: markup("feedback") },
  { number: 1, unit: SCRIPT },
];
const prompt = markup("prompt");
const CONFIGS = {
  mcq: { prompt, choices },
  short: { prompt, answers },
  cloze: { prompt: `${prompt} {{1}} {{2}}`, blanks: [{ answers }, { choices }] },
  match: { prompt, pairs: [{ prompt, target: markup("target") }], decoys: [markup("decoy")] },
  order: { prompt, items: [markup("first"), markup("second")] },
  open: { prompt, reference: markup("reference"), rubric: markup("rubric") },
};

async function expectInert(page: Page) {
  expect(await page.locator("main :is(script, img, [onerror], a:not([href^='/pools/']))").count()).toBe(0);
  expect(await page.evaluate(() => "ran" in window)).toBe(false);
}

test.each(["plain", "markdown"])("markup in any %s field shows as text, and never runs", async (format) => {
  const { page, pool } = await openEditor();
  const { body } = await fetchIn(page, "POST", `/app/api${pool}/categories`, { name: "<img src=x onerror=ran=1>" });
  const rest = { format, explanation: markup("explanation"), tags: [SCRIPT], categoryId: body.id };

  for (const [type, config] of Object.entries(CONFIGS)) {
    await openQuestion(page, pool, { type, config, ...rest });
    await expectText(preview(page), `prompt ${SCRIPT} <img src=x`);
    await expectText(page.getByRole("list", { name: "Its tags" }), SCRIPT);
    for (const box of await preview(page).getByRole("textbox").all()) await box.fill(markup("typed"));
    for (const box of await preview(page).getByRole("combobox").all()) await box.selectOption("0");
    await expectInert(page);

    await button(page, "Check answer").click();
    await expectText(preview(page), `explanation ${SCRIPT}`);
    if (["mcq", "short", "cloze"].includes(type)) await expectText(preview(page), `feedback ${SCRIPT}`);
    await button(page, "History").click();
    await dialog(page).getByText("Version 1").click();
    await expectValue(field(dialog(page), "Explanation"), markup("explanation"));
    await expectInert(page);
  }
  expect((await stored(page)).published).toMatchObject({ config: CONFIGS.open });
});

test("a question gets a name when it is asked for, and a reading stands above its word", async () => {
  const { page } = await openEditor();
  const name = field(page, "Question's name");
  await field(page, "Format").selectOption("markdown");
  await field(page, "A is right").check();
  await fillIn(page, {
    Question: 'What falls as [雨](ruby: "あめ")?',
    "Choice 1": "Rain",
    "Choice 2": "Snow",
    "Choice 3": "Hail",
  });
  await expectText(preview(page).locator("ruby rt"), "あめ");
  await expectGone(name);
  await button(page, "Add a name").click();
  await expectFocused(name);
  await page.keyboard.type("JP-07 Weather");
  await publish(page);
  await page.reload();
  await expectValue(name, "JP-07 Weather");
  await expectAccessible(page, "editor-name");

  await page.goto(page.url().replace(/\/questions\/\d+$/, ""));
  await expectText(page.getByRole("link", { name: /What falls as 雨\?/ }), "JP-07 Weather");
  await expectAccessible(page, "list-name");
});
