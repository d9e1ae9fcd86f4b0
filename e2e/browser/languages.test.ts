import { expect, test } from "vitest";
import {
  button,
  card,
  dialog,
  expectShown,
  expectText,
  field,
  heading,
  link,
  openBrowser,
  snippet,
} from "../support/browser.ts";
import { call } from "../support/classroom.ts";
import { catalogueOf } from "../support/languages.ts";
import { addPerson, browseAs, setupLink, signIn, signOut } from "../support/people.ts";
import { addPool, signedInTeacher } from "../support/pools.ts";
import { serverForTest } from "../support/server.ts";

/** Only ends a hang. */
const TWO_BROWSERS_MS = 300_000;

const FRENCH = {
  quiz: "Planètes",
  course: "Astronomie",
  prompt: "Quelle planète est la plus chaude ?",
  right: "Vénus",
  wrong: "Mercure",
  essay: "Pourquoi ?",
  answer: "Son atmosphère.",
  exam: "Partiel",
};
const GERMAN = {
  quiz: "Planeten",
  course: "Astronomie",
  prompt: "Welcher Planet ist am heißesten?",
  right: "Venus",
  wrong: "Merkur",
  essay: "Warum?",
  answer: "Ihre Atmosphäre.",
  exam: "Klausur",
};

test.each([
  ["fr-FR", 1280, FRENCH],
  ["de-DE", 360, GERMAN],
])(
  "in %s at %i px, a teacher goes from an empty server to released grades, and a student sits the exam",
  async (locale, width, texts) => {
    const { say, expectTranslated } = catalogueOf(locale.slice(0, 2));
    const server = await serverForTest();
    const open = () => openBrowser(server, { locale, viewport: { width, height: 800 } });
    const teacher = await open();
    const catalogues = new Set();
    teacher.on("request", (request) => catalogues.add(/messages-(\w+)-/.exec(request.url())?.[1]));
    const press = (page, words, values) => button(page, say(words, values)).click();
    const follow = (page, words) => page.getByRole("link", { name: say(words) }).click();
    const tab = (of, name) => link(teacher.getByRole("navigation", { name: say(of) }), say(name)).click();
    async function create(what, fields, name) {
      await press(teacher, what);
      for (const [label, text] of Object.entries(fields)) await field(dialog(teacher), say(label)).fill(text);
      await expectTranslated(teacher, name);
      await teacher.keyboard.press("Enter");
    }
    async function look(page, shown, name) {
      await expectShown(shown);
      await expectTranslated(page, name);
    }

    await teacher.goto(await setupLink(server));
    await field(teacher, say("Name (optional)")).fill("Marie Curie");
    await field(teacher, say("Email address (optional)")).fill("marie@uni.ch");
    await expectTranslated(teacher, "01-welcome");
    await press(teacher, "Get started");
    await look(teacher, heading(teacher, say("Your quizzes")), "02-home");

    await create("New quiz", { Name: texts.quiz }, "03-new-quiz");
    await look(teacher, heading(teacher, texts.quiz), "04-quiz");
    await follow(teacher, "New question");
    await field(teacher, say("Question")).fill(texts.prompt);
    await field(teacher, say("Choice {number}", { number: 1 })).fill(texts.right);
    await field(teacher, say("Choice {number}", { number: 2 })).fill(texts.wrong);
    await teacher.getByRole("checkbox", { name: say("{letter} is right", { letter: "A" }) }).check();
    await expectTranslated(teacher, "05-editor");
    await press(teacher, "Publish");
    await expect.poll(async () => (await call(teacher, "GET", "/pools/1")).questionCount).toBe(1);
    await teacher.waitForURL(/questions\/\d+$/);
    await call(teacher, "POST", "/pools/1/questions", { type: "open", config: { prompt: texts.essay } });

    await link(teacher, say("Courses")).click();
    await look(teacher, button(teacher, say("New course")), "06-courses");
    await create("New course", { Name: texts.course, "of a course|Code": "AST 101" }, "07-new-course");
    await look(teacher, heading(teacher, texts.course), "08-course");
    await create("New classroom", { Name: "2027" }, "09-new-classroom");
    await look(teacher, heading(teacher, "2027"), "10-roster");
    await create("Add student", { Name: "Émile Borel", "Email address": "emile@uni.ch" }, "11-add-student");
    await teacher
      .getByRole("button", { name: say("Invite") })
      .last()
      .click();
    await press(teacher, "Make invitation");
    const student = await open();
    await student.goto(await snippet(teacher, say("Link")));
    await expectTranslated(teacher, "12-invitation");
    await press(teacher, "Done");
    await field(student, say("Choose a password")).fill("kurz");
    await expectTranslated(student, "13-join");
    await field(student, say("Choose a password")).fill("un long mot de passe");
    await press(student, "Make an account and join");
    await look(student, card(student, `${texts.course}, 2027`), "14-student-home");

    await tab("Classroom", "Evaluations");
    await create("New evaluation", { Title: texts.exam }, "15-new-evaluation");
    await press(teacher, "Add questions");
    await look(teacher, button(teacher, say("Link quiz")), "16-link-quiz");
    await press(teacher, "Link quiz");
    await press(teacher, "Tick all");
    await expectTranslated(teacher, "17-picker");
    await dialog(teacher).getByRole("button", { name: /\b2\b/ }).click();
    await look(teacher, field(teacher, say("Points of item {place}", { place: 2 })), "18-items");
    await tab("Evaluation", "Settings");
    await look(teacher, field(teacher, say("Title")), "19-settings");
    await press(teacher, "Start exam");
    await look(teacher, teacher.getByRole("row").filter({ hasText: say("Not begun") }), "20-live");

    await student.reload();
    await look(student, student.getByText(say("Next, take “{title}”.", { title: texts.exam })), "21-next");
    await follow(student, "Take it");
    await look(student, button(student, say("Start")), "22-lobby");
    await press(student, "Start");
    await student.getByRole("radio", { name: texts.right }).check();
    await expectTranslated(student, "23-question");
    await press(student, "Next");
    await field(student, say("Your answer")).fill(texts.answer);
    await expectTranslated(student, "24-essay");
    await press(student, "Hand in…");
    await expectTranslated(student, "25-hand-in");
    await press(student, "Hand in");
    await look(student, heading(student, say("Handed in")), "26-handed-in");

    await press(teacher, "Close exam");
    await expectTranslated(teacher, "27-close");
    await press(teacher, "Close now");
    await expectShown(button(teacher, say("Release results")));
    await link(teacher, say("Quizzes")).click();
    await look(teacher, card(teacher, say("Next in your courses")), "28-duties");
    await follow(teacher, "Grade answers");
    await look(teacher, link(teacher, say("Start grading")), "29-grading");
    await follow(teacher, "Start grading");
    await field(teacher, say("Points, of {maximum}", { maximum: 1 })).fill("0,5");
    await expectTranslated(teacher, "30-answer");
    await teacher.keyboard.press("Enter");
    await follow(teacher, "See the results");
    await look(teacher, teacher.getByRole("row").filter({ hasText: "1,5" }), "31-results");
    await press(teacher, "Release results");

    await follow(student, "See your results");
    await look(student, student.getByText(/1,5 \S+ 2/), "32-review");
    await expectTranslated(teacher, "33-released");
    expect(catalogues).toEqual(new Set([undefined, locale.slice(0, 2)]));
  },
  TWO_BROWSERS_MS,
);

test("an account's language wins over the browser's, on each device and in the server's messages, until it signs out", async () => {
  const { say } = catalogueOf("de");
  const server = await serverForTest();
  const ada = addPerson(server, "Ada");
  const page = await browseAs(server, ada, "/settings");
  await field(page, "Language").selectOption({ label: "Deutsch" });
  await button(page, "Save language").click();
  await expectShown(heading(page, say("Settings")));

  await button(page, say("Change password")).click();
  await field(page, say("Current password")).fill("not her password");
  await field(page, say("New password")).fill("another long password");
  await button(page, say("Save password")).click();
  await expectText(dialog(page).getByRole("alert"), "Passwort");

  const other = await openBrowser(server, { locale: "es-ES" });
  await other.goto("/settings");
  await signIn(other, ada);
  await expectShown(heading(other, say("Settings")));
  await signOut(other, say("Sign out"));
  await expectShown(button(other, "Sign in"));
  expect(await other.locator("html").getAttribute("lang")).toBe("en");
});

test("an Arabic question runs from the right on an English page, with its formula from the left", async () => {
  const { page } = await signedInTeacher();
  const pool = await addPool(page, "الجبر");
  const choices = [
    { text: "اثنان", correct: true },
    { text: "ثلاثة", correct: false },
  ];
  const config = { prompt: "$x + 1 = 3$ فما قيمة المجهول؟\n\n- أولاً\n- ثانياً", choices };
  await call(page, "POST", `/pools/${pool}/questions`, { type: "mcq", format: "markdown", config });
  await page.goto(`/pools/${pool}/questions/1`);
  const shown = page.locator(".rich-text").filter({ hasText: "أولاً" });
  const directionOf = (locator) => locator.evaluate((element) => getComputedStyle(element).direction);
  expect(await directionOf(shown.locator("ul"))).toBe("rtl");
  expect(await directionOf(shown.locator(".maths"))).toBe("ltr");
  expect(await directionOf(page.locator(".question .option").first())).toBe("rtl");
  expect(await directionOf(field(page, "Choice 1"))).toBe("rtl");
  expect(await directionOf(page.locator("main"))).toBe("ltr");
});
