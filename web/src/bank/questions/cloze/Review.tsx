import { t } from "@lingui/core/macro";
import { wordsOf } from "../../../platform/text/lexer.ts";
import type { ReviewProps } from "../kind.ts";
import { AlgebraReadAs, TypedOrTypeset } from "../shared/Algebra.tsx";
import { each } from "../shared/lists.ts";
import { ReadAs } from "../shared/Reading.tsx";
import { Text, useFormat } from "../shared/Text.tsx";
import { Captioned, Feedback, Typed, toneOf, Verdict } from "../shared/Verdict.tsx";
import type { Given, View } from "./index.ts";
import "./cloze.css";

export function Review({ view, answer: { values }, parts, answerKey }: ReviewProps<View, Given>) {
  const format = useFormat();
  const fillings = view.blanks.map((blank, position) => {
    const value = values[position] ?? "";
    const isChoice = "choices" in blank;
    const picked = isChoice ? blank.choices.filter((_, choice) => [value].flat().includes(choice)) : [];
    const text = isChoice ? picked.map(({ text }) => text).join(", ") : String(value);
    const symbols = blank.kind === "expression" ? blank.symbols : undefined;
    const show = (text: string) => (isChoice && text ? <Text>{text}</Text> : <Typed text={text} />);
    return { text, show, symbols, words: isChoice ? wordsOf(text, format) : text, part: parts[position] };
  });

  const inText = ({ words, part }: (typeof fillings)[number], position: number) => (
    <span className="filled-blank" data-tone={toneOf(part) ?? "neutral"}>
      <sup>{position + 1}</sup>
      <bdi>{words || "…"}</bdi>
    </span>
  );

  return (
    <>
      <div className="cloze-text">
        <Text blanks={fillings.map(inText)}>{view.prompt}</Text>
      </div>
      <ol className="options">
        {each(fillings, ({ text, show, symbols, part }, position) => {
          const key = answerKey[position];
          return (
            <li className="option" data-tone={toneOf(part)}>
              <span className="option-label">{position + 1}</span>
              <div className="option-body stack tight">
                {show(text)}
                {symbols ? <AlgebraReadAs text={text} symbols={symbols} /> : <ReadAs part={part} />}
                <Verdict part={part} />
                <Feedback part={part} />
                {key && !part?.right && (
                  <Captioned caption={t`Right answer`}>
                    {symbols
                      ? each(key.split(" | "), (text) => <TypedOrTypeset text={text} symbols={symbols} />)
                      : show(key)}
                  </Captioned>
                )}
              </div>
            </li>
          );
        })}
      </ol>
    </>
  );
}
