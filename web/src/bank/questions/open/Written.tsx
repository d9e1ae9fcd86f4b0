import { t } from "@lingui/core/macro";
import { CodeBlock } from "../../../platform/text/CodeBlock.tsx";
import { hasFormula } from "../../../platform/text/formulas.ts";
import { languageOf } from "../../../platform/text/languages.ts";
import { TypedMaths } from "../../../platform/text/TypedMaths.tsx";
import { Disclosure } from "../../../platform/ui/Disclosure.tsx";
import { Typed } from "../shared/Verdict.tsx";
import type { View } from "./index.ts";
import { WordCount } from "./WordCount.tsx";
import "./writing.css";

/** The text of an open answer, as its student and its grader read it. */
export function Written({ view: { language, wordLimit }, text }: { view: View; text: string }) {
  const [isWritten, hasMaths] = [text.trim() !== "", !language && hasFormula(text)];
  return (
    <div className="stack tight">
      {language && isWritten ? (
        <CodeBlock code={text} language={languageOf(language).name ?? language} blanks={[]} />
      ) : (
        <div className="option">
          <div className="option-body">{hasMaths ? <TypedMaths text={text} /> : <Typed text={text} />}</div>
        </div>
      )}
      {wordLimit && isWritten ? (
        <p className="muted small">
          <WordCount text={text} limit={wordLimit} />
        </p>
      ) : null}
      {/* TeX can hide what was typed, as all that follows a percent sign. */}
      {hasMaths && (
        <Disclosure summary={t`As it was typed`}>
          <Typed text={text} />
        </Disclosure>
      )}
    </div>
  );
}
