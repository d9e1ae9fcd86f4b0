import { stat } from "node:fs/promises";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { type Installation, install } from "../support/installation.ts";
import { createToken, serverForTest } from "../support/server.ts";
import { type AnkiCard, type Held, library, type Opened } from "./library.ts";

const RATINGS = ["", "again", "hard", "good", "easy"];

async function installed(): Promise<Installation> {
  const installation = await install({ TZ: "UTC" });
  onTestFinished(installation.remove);
  return installation;
}

const heldBy = ({ folder }: { folder: string }) =>
  library<Record<string, Held>>("UTC", "quizhall", join(folder, "quiz.db"));
const idOf = ({ guid, ordinal }: AnkiCard) => `anki:${guid}:${ordinal}`;
const reviewsOf = (cards: AnkiCard[]) => cards.flatMap(({ reviews }) => reviews).length;
/** Without blanks, pictures, sounds and readings. */
const words = (markdown = "") => markdown.replace(/\{\{\d+\}\}|\]\([^)]*\)/g, " ").match(/[\p{L}\p{N}]+/gu) ?? [];

function expectSame(card: AnkiCard, { category, content, hidden, due, reviews }: Held) {
  expect(words(content.config.prompt)).toEqual(card.front);
  if (content.type === "open") expect(words(content.config.reference)).toEqual(card.back);
  for (const { answers } of content.config.blanks ?? []) {
    expect([answers[0]?.text]).toEqual(card.back.filter((word) => !card.front.includes(word)));
  }
  expect({ category, hidden, due }).toEqual({
    category: card.deck.replaceAll("::", " / "),
    hidden: card.suspended,
    due: card.due,
  });
  expect(reviews).toEqual(card.reviews.map(([at, button, day]) => [at, RATINGS[button], day]));
}

// These zones have no summer time, which a package does not record.
test.each([
  ["deck.apkg", "old", "Pacific/Honolulu"],
  ["deck.apkg", "new", "Asia/Tokyo"],
  ["all.colpkg", "old", "Asia/Kolkata"],
  ["all.colpkg", "new", "America/Lima"],
])("%s in the %s layout, made in %s, imports with Anki's cards, reviews and due dates", async (name, layout, zone) => {
  const quizhall = await installed();
  const file = join(quizhall.folder, name);
  const cards = await library<AnkiCard[]>(zone, "make", file, layout);
  expect(reviewsOf(cards)).toBeGreaterThan(300);
  expect(await quizhall.quiz("questions", "load", file, "--dry-run")).toContain(
    `33 cards, ${reviewsOf(cards)} reviews`,
  );
  expect(await quizhall.quiz("questions", "load", file)).toContain("Imported 33 questions into 'study'");

  const held = await heldBy(quizhall);
  expect(Object.keys(held).sort()).toEqual(cards.map(idOf).sort());
  for (const card of cards) expectSame(card, held[idOf(card)]);
  const texts = JSON.stringify(Object.values(held).map(({ content }) => content.config));
  for (const part of ["Seen ![](image:", "Heard ![](image:sound-", "$x^2$", "にほん", '"text":"chien"']) {
    expect(texts).toContain(part);
  }
});

test("a later package updates its notes in place, adds only the new review, and removes nothing", async () => {
  const quizhall = await installed();
  const [first, later] = ["first.apkg", "later.apkg"].map((name) => join(quizhall.folder, name));
  const cards = await library<AnkiCard[]>("UTC", "make", first, "new", later);
  await quizhall.quiz("questions", "load", first);
  const before = await heldBy(quizhall);
  expect(await quizhall.quiz("questions", "load", later)).toMatch(/1 new; 2 updated; 30 unchanged; 1 review added/);

  const after = await heldBy(quizhall);
  expect(Object.keys(after)).toHaveLength(34);
  for (const [source, { id }] of Object.entries(before)) expect(after[source].id).toBe(id);
  for (const card of cards) expectSame(card, after[idOf(card)]);
});

test("our export opens in Anki with its media, history and due dates, and comes back as it left", async () => {
  const quizhall = await installed();
  const [source, ours, again, theirs] = ["source", "ours", "again", "theirs"].map((name) =>
    join(quizhall.folder, `${name}.apkg`),
  );
  const cards = await library<AnkiCard[]>("UTC", "make", source, "new");
  await quizhall.quiz("questions", "load", source);
  await quizhall.quiz("questions", "load", join(import.meta.dirname, "../fixtures/every-type.yaml"), "-n", "study");
  const before = await quizhall.quiz("questions", "export", "study");
  expect(await quizhall.quiz("questions", "export", "study", "-o", ours)).toContain("Exported 40 questions");
  await quizhall.quiz("questions", "export", "study", "--format", "apkg", "-o", again);

  const opened = await library<Opened>("UTC", "open", ours, again);
  expect(opened).toMatchObject({ files: 2, faults: [] });
  expect(opened.cards).toHaveLength(40);
  for (const card of cards) {
    const exported = opened.cards.find(({ guid }) => guid === `quizhall/${idOf(card)}`);
    const { deck, tags, front, suspended, reviews } = card;
    expect(exported).toMatchObject({ deck, tags, front, suspended, reviews });
    // Anki's day begins at four, and ours at midnight.
    expect(Math.abs((exported?.due ?? 0) - (card.due ?? 0))).toBeLessThanOrEqual(1);
  }
  for (const { front, back } of opened.cards) expect([front.length, back.length]).not.toContain(0);

  await library<Opened>("UTC", "pass-through", ours, theirs);
  for (const file of [ours, theirs]) {
    const report = JSON.parse(await quizhall.quiz("questions", "load", file, "-n", "study", "--json"));
    expect(report).toMatchObject({ warnings: [], package: { newReviews: 0 }, changes: { added: 0, updated: 0 } });
  }
  expect(await quizhall.quiz("questions", "export", "study")).toBe(before);
});

test("the command sends a package past 64 MiB to a server, and to its own database", async () => {
  const [quizhall, server] = [await installed(), await serverForTest()];
  const file = join(quizhall.folder, "all.colpkg");
  await library<AnkiCard[]>("UTC", "make-large", file);
  expect((await stat(file)).size).toBeGreaterThan(80 * 2 ** 20);
  const remote = await install({ QUIZ_APP_URL: server.url, QUIZ_TOKEN: await createToken(server, "api") });
  onTestFinished(remote.remove);
  for (const { quiz } of [quizhall, remote]) expect(await quiz("questions", "load", file)).toContain("Imported 33");
  expect(Object.keys(await heldBy(server))).toHaveLength(33);
});
