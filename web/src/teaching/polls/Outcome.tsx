import { plural, t } from "@lingui/core/macro";
import { inReadersWords } from "../../bank/questions/mcq/trueOrFalse.ts";
import { TypedOrTypeset } from "../../bank/questions/shared/Algebra.tsx";
import { each, letter } from "../../bank/questions/shared/lists.ts";
import { Text, TextSettingsContext } from "../../bank/questions/shared/Text.tsx";
import { Captioned } from "../../bank/questions/shared/Verdict.tsx";
import type { Schemas } from "../../platform/api/client.ts";
import { Bar } from "../../platform/charts/Bar.tsx";
import { percent } from "../../platform/language/format.ts";
import type { ImageBase } from "../../platform/text/addresses.ts";
import { Icon } from "../../platform/ui/Icon.tsx";
import { countVotes } from "./votes.ts";
import "../../bank/questions/Question.css";
import "./Outcome.css";

interface OutcomeProps {
  question: Schemas["PollQuestion"];
  images: ImageBase;
  /** Absent while the teacher holds it back, as is the key. */
  tally?: Schemas["Tally"] | null;
  answerKey?: Schemas["PollKey"] | null;
  /** The choices that this phone voted for. */
  picked?: number[];
}

/** A poll's question, with as much of its votes and its key as is being shown. */
export function Outcome({ question: { shown, format }, images, tally, answerKey, picked }: OutcomeProps) {
  const isLettered = shown.type === "mcq";
  const symbols = shown.type === "short" ? shown.view.symbols : undefined;
  const rows = isLettered ? inReadersWords(shown.view.choices) : (tally?.bars ?? []);
  return (
    <TextSettingsContext value={{ format, images }}>
      <div className="poll-outcome stack">
        <div className="poll-prompt">
          <Text>{shown.view.prompt}</Text>
        </div>
        {rows.length > 0 && (
          <ul className="options" aria-label={isLettered ? t`Choices` : t`Answers`}>
            {each(rows, ({ text }, position) => {
              const isRight = answerKey?.rightBars.includes(position);
              return (
                <li className="option" data-tone={isRight ? "success" : undefined}>
                  {isLettered && <span className="option-label">{letter(position)}</span>}
                  <div className="option-body poll-row">
                    {isLettered ? <Text>{text}</Text> : <TypedOrTypeset text={text} symbols={symbols} />}
                    {picked?.includes(position) && <p className="caption">{t`Your vote`}</p>}
                    {isRight && (
                      <p className="verdict">
                        <Icon name="check" /> {t`Right`}
                      </p>
                    )}
                    {tally && <Share votes={tally.bars[position]?.votes ?? 0} of={tally.votes} isRight={isRight} />}
                  </div>
                </li>
              );
            })}
          </ul>
        )}
        {tally && tally.others > 0 && (
          <p className="muted">
            {plural(
              { count: tally.others },
              { one: "And # vote for other answers.", other: "And # votes for other answers." },
            )}
          </p>
        )}
        {answerKey && !isLettered && (
          <Captioned caption={t`The answer`}>
            {each(answerKey.words, (text) => (
              <TypedOrTypeset text={text} symbols={symbols} />
            ))}
          </Captioned>
        )}
        {answerKey?.explanation && (
          <Captioned caption={t`Explanation`}>
            <Text>{answerKey.explanation}</Text>
          </Captioned>
        )}
      </div>
    </TextSettingsContext>
  );
}

function Share({ votes, of, isRight }: { votes: number; of: number; isRight?: boolean }) {
  const share = votes / Math.max(of, 1);
  return (
    <>
      <p className="poll-share">
        <span className="muted">{countVotes(votes)}</span> {percent(Math.round(share * 100))}
      </p>
      <Bar share={share} tone={isRight ? "success" : "accent"} />
    </>
  );
}
