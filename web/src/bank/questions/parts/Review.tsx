import { t } from "@lingui/core/macro";
import { percent } from "../../../platform/language/format.ts";
import type { Part, ReviewProps } from "../kind.ts";
import { each } from "../shared/lists.ts";
import { Text } from "../shared/Text.tsx";
import { Feedback, Verdict } from "../shared/Verdict.tsx";
import { Frame, worthOf } from "./Frame.tsx";
import type { Given, View } from "./index.ts";
import { kindOfPart } from "./kindOfPart.ts";

export function Review({ view, answer, parts, points, underPart }: ReviewProps<View, Given>) {
  return (
    <>
      <Text>{view.prompt}</Text>
      {each(view.parts, (shown, position) => {
        const { Review, blankAnswer } = kindOfPart(shown);
        const part = parts[position];
        return (
          <Frame position={position} worth={underPart ? undefined : worthOf(view, position, points)}>
            <Review
              view={shown.view}
              answer={answer.parts[position] ?? blankAnswer}
              parts={part?.result?.parts ?? []}
              answerKey={part?.result?.key ?? []}
            />
            {!underPart && <Earned part={part} hasOwnVerdict={shown.type === "short"} />}
            <Feedback part={part} />
            {underPart?.(position)}
          </Frame>
        );
      })}
    </>
  );
}

function Earned({ part, hasOwnVerdict }: { part: Part | undefined; hasOwnVerdict: boolean }) {
  const hundredths = part?.result?.hundredths;
  if (typeof hundredths !== "number") return null;
  if (hundredths > 0 && hundredths < 100) {
    return (
      <p className="verdict" data-tone="warning">
        {t`This part is partly right: ${{ share: percent(hundredths) }}`}
      </p>
    );
  }
  return (
    !hasOwnVerdict && <Verdict part={part}>{part?.right ? t`This part is right` : t`This part is not right`}</Verdict>
  );
}
