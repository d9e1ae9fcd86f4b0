import { join } from "node:path";
import { test } from "vitest";
import { expectAccessible } from "../support/accessibility.ts";
import { button, dialog, expectText } from "../support/browser.ts";
import { expectTally, expectToast, signedInTeacher } from "../support/pools.ts";
import { type AnkiCard, library } from "./library.ts";

test("a package past 64 MiB is previewed with its cards and reviews, and imported", async () => {
  const { server, page } = await signedInTeacher();
  const file = join(server.folder, "all.colpkg");
  const cards = await library<AnkiCard[]>("UTC", "make-large", file);
  const reviews = cards.flatMap((card) => card.reviews).length;

  await page.locator("input[type=file]").setInputFiles(file);
  await expectText(dialog(page), `The package has 33 cards, ${reviews} reviews.`);
  await expectAccessible(page, "import-anki");
  await button(page, "Import 33 questions").click();
  await expectToast(page, `Imported 33 questions. Added ${reviews} reviews.`);
  await expectTally(page, "33 questions");
});
