import { t } from "@lingui/core/macro";
import { AnswerFiles } from "../files/AnswerFiles.tsx";
import type { ReviewProps } from "../kind.ts";
import { Text } from "../shared/Text.tsx";
import { Captioned } from "../shared/Verdict.tsx";
import type { Given, View } from "./index.ts";
import { Written } from "./Written.tsx";

export function Review({ view, answer, answerKey: [reference] }: ReviewProps<View, Given>) {
  const { text = "", files = [] } = answer;
  return (
    <>
      <Text>{view.prompt}</Text>
      {(text.trim() || files.length === 0) && <Written view={view} text={text} />}
      <AnswerFiles files={files} />
      {reference && (
        <Captioned caption={t`Model answer`}>
          <Text>{reference}</Text>
        </Captioned>
      )}
    </>
  );
}
