import { plural } from "@lingui/core/macro";
import { Trans } from "@lingui/react/macro";
import { number } from "../../../platform/language/format.ts";
import { countWords } from "../../../platform/text/words.ts";

export const isOverLimit = (text: string, limit: number | null | undefined) => countWords(text) > (limit ?? Infinity);

export function WordCount({ text, limit }: { text: string; limit: number | null | undefined }) {
  const words = countWords(text);
  if (!limit) return plural(words, { one: "# word", other: "# words" });
  const [used, allowed] = [number(words), plural(limit, { one: "# word", other: "# words" })];
  if (words <= limit) return `${used} of ${allowed}`;
  return (
    <strong className="over-word-limit">
      <Trans>
        {used} of {allowed}: {{ words: number(words - limit) }} over the limit
      </Trans>
    </strong>
  );
}
