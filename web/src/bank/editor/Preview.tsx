import { t } from "@lingui/core/macro";
import { keepPreviousData, skipToken, useQuery } from "@tanstack/react-query";
import { useMemo, useState } from "react";
import { api, reply, type Schemas } from "../../platform/api/client.ts";
import { percent } from "../../platform/language/format.ts";
import { poolImages } from "../../platform/text/addresses.ts";
import { RichText } from "../../platform/text/RichText.tsx";
import { Button } from "../../platform/ui/Button.tsx";
import { Disclosure } from "../../platform/ui/Disclosure.tsx";
import { Loaded } from "../../platform/ui/Loaded.tsx";
import { Notice } from "../../platform/ui/Notice.tsx";
import { useDebounced } from "../../platform/ui/useDebounced.ts";
import type { Answer } from "../questions/kind.ts";
import { QuestionPlayer, QuestionReview } from "../questions/Question.tsx";
import { kindOf } from "../questions/registry.ts";
import { Hints } from "../questions/shared/Hints.tsx";
import { each } from "../questions/shared/lists.ts";
import { Captioned } from "../questions/shared/Verdict.tsx";
import { inEditorsWords } from "./problems.ts";
import { Draws } from "./variables/Draws.tsx";
import { draftOf, type Writing } from "./work.ts";

type Trial = ReturnType<typeof draftOf> & { draw: number; answer?: Answer };

async function tryOut(body: Trial) {
  const { problem, ...outcome } = await reply(api.POST("/app/api/questions/try", { body }));
  return { ...outcome, problem: problem && inEditorsWords(problem, body), trial: body };
}

/** The server's view of what is being written, a moment behind the typing. */
export function usePreview(writing: Writing) {
  const [draw, setDraw] = useState(0);
  const draft = useMemo(() => draftOf(writing), [writing]);
  const trial = { ...useDebounced(draft, 200), draw };
  const query = useQuery({
    queryKey: ["trial", trial],
    queryFn: () => tryOut(trial),
    placeholderData: keepPreviousData,
    gcTime: 0,
  });
  return { query, draw, setDraw };
}

interface PreviewProps {
  preview: ReturnType<typeof usePreview>;
  poolId: number;
}

export function Preview({ preview: { query, draw, setDraw }, poolId }: PreviewProps) {
  return (
    <Loaded query={query}>
      {({ shown, problem, trial, hints, draws, warnings }) => (
        <>
          {warnings.length > 0 && (
            <Notice tone="warning">
              {each(warnings, (warning) => (
                <p>{warning}</p>
              ))}
            </Notice>
          )}
          {draws.length > 0 && (
            <Draws
              draws={draws}
              format={trial.format}
              hasParts={trial.type === "parts"}
              picked={draw}
              onPick={setDraw}
            />
          )}
          {shown &&
          (shown.view.prompt || (shown.type === "parts" && shown.view.parts.some(({ view }) => view.prompt))) ? (
            // An answer names positions, so it holds only while the same things stand at them.
            <TryOut
              key={JSON.stringify([shown.type, { ...shown.view, prompt: "" }, trial.draw])}
              {...{ shown, trial, hints, poolId }}
              isReady={!problem}
            />
          ) : (
            <p className="muted small">{t`The question shows here as you write it, and you can try an answer.`}</p>
          )}
        </>
      )}
    </Loaded>
  );
}

interface TryOutProps {
  shown: Schemas["View"];
  trial: Trial;
  hints: string[];
  poolId: number;
  isReady: boolean;
}

function TryOut({ shown, trial, hints, poolId, isReady }: TryOutProps) {
  const [answer, setAnswer] = useState<Answer | null>(null);
  const [isChecked, setChecked] = useState(false);
  const answered = isChecked && isReady ? { ...trial, answer: answer ?? kindOf(shown.type).blankAnswer } : undefined;
  const grading = useQuery({
    queryKey: ["trial", answered],
    queryFn: answered ? () => tryOut(answered) : skipToken,
    placeholderData: answered && keepPreviousData,
    gcTime: 0,
  });
  const outcome = answered && grading.data;
  const graded = outcome?.graded;
  const failure = grading.error ?? outcome?.problem;
  const text = { format: trial.format, images: poolImages(poolId) };

  return (
    <>
      {outcome && graded ? (
        <>
          <QuestionReview {...text} shown={shown} answer={answer} parts={graded.parts} answerKey={outcome.key} />
          <Result hundredths={graded.hundredths} />
          {outcome.explanation && (
            <Captioned caption={t`Explanation`}>
              <RichText {...text} text={outcome.explanation} />
            </Captioned>
          )}
        </>
      ) : (
        <QuestionPlayer
          {...text}
          shown={shown}
          value={answer}
          onChange={(answer) => {
            setAnswer(answer);
            setChecked(false);
          }}
        />
      )}
      {hints.length > 0 && (
        <Disclosure summary={t`Show the hints`}>
          <Hints {...text} hints={hints} />
        </Disclosure>
      )}
      {failure && <Notice tone="danger">{failure.message}</Notice>}
      <div className="cluster">
        <Button busy={!isReady} onClick={() => setChecked(!answered)}>
          {answered ? t`Try again` : t`Check answer`}
        </Button>
      </div>
    </>
  );
}

function Result({ hundredths }: { hundredths: number | null }) {
  const tone = hundredths === null ? "neutral" : hundredths === 100 ? "success" : "warning";
  return (
    <div role={tone === "success" ? undefined : "status"}>
      <Notice tone={tone}>
        {hundredths === null
          ? t`A person grades this answer.`
          : t`This answer earns ${{ share: percent(hundredths) }} of the points.`}
      </Notice>
    </div>
  );
}
