/** `npm run messages` runs this so that it brings the catalogues up to date with the source. */

import { beforeAll, describe, expect, test } from "vitest";
import { catalogueFile, ENGLISH, type Entry, isTranslated, readCatalogue, translations } from "./catalogues.ts";
import { inRust, type Message, messagesIn, sourcesOf } from "./extract.ts";
import { hasOtherValues, hasUnnamedValue } from "./faults.ts";
import { merged } from "./merge.ts";

const englishOf = ({ msgid, msgid_plural }: Entry) => (msgid_plural ? [msgid, msgid_plural] : [msgid]);
const texts = (entries: Entry[]) => entries.map(({ msgid }) => msgid);

describe.each(["web", "server"] as const)("the %s catalogues", (domain) => {
  let messages: Message[];
  beforeAll(async () => {
    messages = (await Promise.all(sourcesOf(domain).map(messagesIn))).flat();
  }, 300_000);
  const current = (language: string) => merged(readCatalogue(language, domain), messages);

  test.each([ENGLISH, ...translations()])("%s lists the source's messages", (language) =>
    expect(current(language).toString()).toMatchFileSnapshot(catalogueFile(language, domain)),
  );

  test("every value has a name", () => {
    expect(texts(current(ENGLISH).items.filter((entry) => hasUnnamedValue(domain, englishOf(entry))))).toEqual([]);
  });

  test.each(translations())("%s translates every message, with the same values", (language) => {
    const { items } = current(language);
    expect(texts(items.filter((entry) => !isTranslated(entry)))).toEqual([]);
    expect(texts(items.filter((entry) => hasOtherValues(domain, englishOf(entry), entry.msgstr)))).toEqual([]);
  });
});

test("Rust's messages are read as the compiler reads them", () => {
  const source = String.raw`
    // t!("In a comment.")
    format!("Not for people."); t!("Say \"{name}\" \
        twice.\n", name); plural!(rows.len(), "One\u{a0}row", "{count} rows")`;
  expect(inRust(source, "a.rs").map(({ text, plural }) => [text, plural])).toEqual([
    ['Say "{name}" twice.\n', undefined],
    ["One\u00a0row", "{count} rows"],
  ]);
});

test("a value or a tag that a translation loses or misspells is found", () => {
  expect(hasOtherValues("web", ["<0>{name}</0> left"], ["{name} ist <0>weg</0>"])).toBe(false);
  expect(hasOtherValues("web", ["<0>{name}</0> left"], ["{name} ist weg"])).toBe(true);
  // In ICU's syntax straight apostrophes around a value make it plain text.
  expect(hasOtherValues("web", ["Of {name}"], ["D'{name} l'a"])).toBe(true);
  expect(hasOtherValues("web", ["{n, plural, other {# by {name}}}"], ["{n, plural, other {# par {nom}}}"])).toBe(true);
  expect(hasOtherValues("server", ["At most {max}."], ["Au plus {most}."])).toBe(true);
  expect(hasOtherValues("server", ["One row", "Rows"], ["{count} ligne", "{count} lignes"])).toBe(false);
});
