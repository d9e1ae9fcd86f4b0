import { t } from "@lingui/core/macro";
import type { ReviewProps } from "../kind.ts";
import { AlgebraReadAs, TypedOrTypeset } from "../shared/Algebra.tsx";
import { each } from "../shared/lists.ts";
import { ReadAs } from "../shared/Reading.tsx";
import { Text } from "../shared/Text.tsx";
import { Captioned, Feedback, Typed, toneOf, Verdict } from "../shared/Verdict.tsx";
import type { Given, View } from "./index.ts";

export function Review({ view, answer, parts: [part], answerKey }: ReviewProps<View, Given>) {
  return (
    <>
      <Text>{view.prompt}</Text>
      <div className="option" data-tone={toneOf(part)}>
        <div className="option-body stack tight">
          <Typed text={answer.text} />
          {view.symbols ? <AlgebraReadAs text={answer.text} symbols={view.symbols} /> : <ReadAs part={part} />}
          <Verdict part={part} />
          <Feedback part={part} />
        </div>
      </div>
      {answerKey.length > 0 && (
        <Captioned caption={answerKey.length > 1 ? t`Right answers` : t`Right answer`}>
          {each(answerKey, (text) => (
            <TypedOrTypeset text={text} symbols={view.symbols} />
          ))}
        </Captioned>
      )}
    </>
  );
}
