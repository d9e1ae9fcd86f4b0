import { t } from "@lingui/core/macro";
import type { ReactNode } from "react";
import { partLabel } from "../../../bank/questions/shared/letter.ts";
import { Text } from "../../../bank/questions/shared/Text.tsx";
import { Captioned } from "../../../bank/questions/shared/Verdict.tsx";
import { Card } from "../../../platform/ui/Card.tsx";
import type { Gradable, Reviewed } from "../grading.ts";
import { OwnValues } from "../OwnValues.tsx";

interface GuideProps {
  answer: Reviewed;
  graded: Gradable;
  children?: ReactNode;
}

/** What a grader needs beside one answer, or beside one of its parts, with that student's values in it. */
export function Guide({ answer, graded: { part, isOpen, marking }, children }: GuideProps) {
  const { solution } = answer;
  const key = part === null ? solution?.key : solution?.parts[part]?.result?.key;
  const given = [
    { caption: t`Rubric`, text: marking?.rubric },
    { caption: t`Model answer`, text: isOpen && key?.[0] },
    { caption: t`Explanation`, text: solution?.explanation },
  ].flatMap(({ caption, text }) => (text ? [{ caption, text }] : []));
  return (
    <Card title={part === null ? t`What to look for` : t`What to look for in part ${{ part: partLabel(part) }}`}>
      {given.map(({ caption, text }) => (
        <Captioned key={caption} caption={caption}>
          <Text>{text}</Text>
        </Captioned>
      ))}
      <OwnValues item={answer} />
      {!isOpen && (
        <p className="muted small">{t`The key has graded these. Points that you give take the place of its own.`}</p>
      )}
      {isOpen && given.length === 0 && <p className="muted small">{t`It has no rubric and no model answer.`}</p>}
      {children}
    </Card>
  );
}
