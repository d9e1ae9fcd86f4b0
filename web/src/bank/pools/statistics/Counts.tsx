import { plural, t } from "@lingui/core/macro";
import type { Schemas } from "../../../platform/api/client.ts";
import { Bar } from "../../../platform/charts/Bar.tsx";
import { number } from "../../../platform/language/format.ts";
import { Excerpt } from "../../../platform/text/Excerpt.tsx";
import { Badge } from "../../../platform/ui/Badge.tsx";
import { choiceInReadersWords } from "../../questions/mcq/trueOrFalse.ts";
import { each } from "../../questions/shared/lists.ts";
import { inPercent } from "./Figure.tsx";

interface CountsProps {
  /** A question, or one of its parts. */
  of: Pick<Schemas["PartStatistics"], "choices" | "matches" | "likelyKey" | "format">;
  group: { answers: number; stronger: number };
}

/** What the students answered, by the choice or the accepted answer that it was. */
export function Counts({ of: { choices, matches, likelyKey, format }, group: { answers, stronger } }: CountsProps) {
  if (choices.length > 0) {
    return (
      <ul className="picks small" aria-label={t`Picks of each choice`}>
        {each(choices, ({ text, correct, picked, pickedByStrongerHalf }) => {
          const isSuspect = !correct && text === likelyKey;
          return (
            <li>
              <span>
                <Excerpt of={{ excerpt: choiceInReadersWords(text, choices), format }} />{" "}
                {correct && (
                  <Badge tone="success">{t({ message: "Key", context: "a badge on the right answer" })}</Badge>
                )}
                {isSuspect && <Badge tone="warning">{t`Likely key`}</Badge>}
              </span>
              <span className="muted">
                {picked > 0 && stronger > 0
                  ? plural(
                      { count: picked },
                      {
                        one: `# pick, ${{ stronger: number(pickedByStrongerHalf) }} in the stronger half`,
                        other: `# picks, ${{ stronger: number(pickedByStrongerHalf) }} in the stronger half`,
                      },
                    )
                  : plural({ count: picked }, { one: "# pick", other: "# picks" })}
              </span>
              <Bar share={picked / answers} tone={correct ? "success" : isSuspect ? "warning" : "neutral"} />
            </li>
          );
        })}
      </ul>
    );
  }
  // With one accepted answer, the facility says it all.
  if (matches.filter(({ text }) => text !== null).length < 2) return null;
  return (
    <ul className="picks small" aria-label={t`Answers by what they matched`}>
      {each(matches, ({ text, credit, matched }) => (
        <li>
          <span>
            <bdi>{text ?? t`Anything else`}</bdi>{" "}
            {credit > 0 && (
              <Badge tone={credit < 1 ? "warning" : "success"}>
                {credit < 1 ? inPercent(credit) : t({ message: "Key", context: "a badge on the right answer" })}
              </Badge>
            )}
          </span>
          <span className="muted">{plural({ count: matched }, { one: "# answer", other: "# answers" })}</span>
          <Bar share={matched / answers} tone={credit < 1 ? "neutral" : "success"} />
        </li>
      ))}
    </ul>
  );
}
