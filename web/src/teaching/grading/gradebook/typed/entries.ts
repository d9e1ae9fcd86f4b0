import { t } from "@lingui/core/macro";
import { authorsNumber } from "../../../../bank/questions/shared/numbers.ts";
import { number } from "../../../../platform/language/format.ts";
import { type Entry, entryText, STANDINGS } from "../gradebook.ts";

const WORDS = ["absent", "excused"] as const;

/** As its field holds it. A number has no sign between thousands, which could be read back as a decimal comma. */
export const typedEntry = (entry: Entry | null) => (typeof entry === "number" ? String(entry) : entryText(entry));

/** The start of a word is enough, in English or in the page's language. It throws what is wrong with anything else. */
export function readEntry(typed: string, maximum: number): Entry | null {
  const text = typed.trim().toLowerCase();
  if (text === "") return null;
  const word =
    WORDS.find((word) => word.startsWith(text)) ?? WORDS.find((word) => STANDINGS[word].toLowerCase().startsWith(text));
  if (word) return word;
  const points = authorsNumber(text);
  if (points === undefined || points < 0 || points > maximum) {
    throw new Error(t`Type points from 0 to ${{ maximum: number(maximum) }}, “a” for absent, or “e” for excused.`);
  }
  if (Number(points.toFixed(2)) !== points) throw new Error(t`Points have two decimals at most.`);
  return points;
}
