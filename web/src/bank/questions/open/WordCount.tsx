import { plural } from "@lingui/core/macro";
import { number } from "../../../platform/language/format.ts";
import { countWords } from "../../../platform/text/words.ts";

export const isOverLimit = (text: string, limit: number | null | undefined) => countWords(text) > (limit ?? Infinity);

export function WordCount({ text, limit }: { text: string; limit: number | null | undefined }) {
  const words = countWords(text);
  if (!limit) return plural({ count: words }, { one: "# word", other: "# words" });

  const used = number(words);
  if (words <= limit) return plural({ count: limit }, { one: `${used} of # word`, other: `${used} of # words` });
  const over = number(words - limit);
  return (
    <strong className="over-word-limit">
      {plural(
        { count: limit },
        { one: `${used} of # word: ${over} over the limit`, other: `${used} of # words: ${over} over the limit` },
      )}
    </strong>
  );
}
