import { t } from "@lingui/core/macro";
import { useDeferredValue, useId } from "react";
import { hasFormula } from "../../../platform/text/formulas.ts";
import { languageOf } from "../../../platform/text/languages.ts";
import { TypedMaths } from "../../../platform/text/TypedMaths.tsx";
import { CodeBox, type CodeBoxProps } from "../../../platform/ui/code/CodeBox.tsx";
import { TextArea } from "../../../platform/ui/Field.tsx";
import { useFormat } from "../shared/Text.tsx";
import { Captioned } from "../shared/Verdict.tsx";
import type { View } from "./index.ts";
import { isOverLimit, WordCount } from "./WordCount.tsx";
import "./writing.css";

interface WritingProps {
  view: View;
  promptId: string;
  text: string;
  onChange(text: string): void;
  disabled?: boolean;
}

/** The box that an open answer is typed in. A word limit only shows: it never cuts or refuses anything. */
export function Writing({ view: { prompt, language, wordLimit }, promptId, text, onChange, disabled }: WritingProps) {
  const countId = useId();
  const expectsMaths = useFormat() === "markdown" && !language && hasFormula(prompt);
  const isCounted = !language || Boolean(wordLimit);
  const describedBy = isCounted ? [promptId, countId] : [promptId];
  return (
    <>
      <div className="stack tight">
        {language ? (
          <Code {...{ language, describedBy, disabled, onChange }} value={text} />
        ) : (
          <TextArea
            label={t`Your answer`}
            aria-describedby={describedBy.join(" ")}
            dir="auto"
            rows={6}
            autoComplete="off"
            disabled={disabled}
            value={text}
            onChange={({ target }) => onChange(target.value)}
          />
        )}
        {isCounted && (
          <p id={countId} className="muted small writing-facts">
            <WordCount text={text} limit={wordLimit} />
            {expectsMaths && <span>{t`Write maths between dollar signs, as in $x^2$.`}</span>}
          </p>
        )}
        {wordLimit ? (
          <p className="visually-hidden" role="status">
            {isOverLimit(text, wordLimit) && t`Your answer is over the word limit. All of it is kept.`}
          </p>
        ) : null}
      </div>
      {!language && <Preview text={text} />}
    </>
  );
}

function Code({ language, ...box }: Omit<CodeBoxProps, "label" | "language"> & { language: string }) {
  const { name, label } = languageOf(language);
  return (
    <CodeBox
      {...box}
      language={name}
      label={name === "text" ? t`Your answer` : t`Your answer in ${{ programmingLanguage: label }}`}
    />
  );
}

function Preview({ text }: { text: string }) {
  const settled = useDeferredValue(text);
  if (!hasFormula(settled)) return null;
  return (
    <Captioned caption={t`How it will look`}>
      <div className="option">
        <div className="option-body">
          <TypedMaths text={settled} />
        </div>
      </div>
    </Captioned>
  );
}
