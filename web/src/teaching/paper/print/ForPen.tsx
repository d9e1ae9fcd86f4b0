/** Each type of question in a form that a pen can answer. */

import { plural, t } from "@lingui/core/macro";
import type { ReactNode } from "react";
import { inReadersWords } from "../../../bank/questions/mcq/trueOrFalse.ts";
import { each, letter } from "../../../bank/questions/shared/lists.ts";
import { Text } from "../../../bank/questions/shared/Text.tsx";
import type { Schemas } from "../../../platform/api/client.ts";
import { andList } from "../../../platform/language/format.ts";
import type { Shown } from "../sheets.ts";

type Blank = Schemas["ClozeView"]["blanks"][number];

/** More points ask for more words, but the room never takes a whole page. */
const linesFor = (worth: number) => Math.min(20, Math.round(4 + 2 * worth));

export function ForPen({ shown, worth }: { shown: Shown; worth: number }) {
  const blanks = shown.type === "cloze" ? shown.view.blanks.map(gap) : undefined;
  return (
    <>
      <div className={blanks && "printed-cloze"}>
        <Text blanks={blanks}>{shown.view.prompt}</Text>
      </div>
      {roomToAnswer(shown, worth)}
    </>
  );
}

function roomToAnswer({ type, view }: Shown, worth: number): ReactNode {
  switch (type) {
    case "mcq":
      return (
        <>
          <How>{view.multiple ? t`Tick all that apply.` : t`Tick one.`}</How>
          <Lettered choices={inReadersWords(view.choices)} tick={view.multiple ? "box" : "ring"} />
        </>
      );
    case "short":
      return (
        <p className="printed-answer">
          {howToWrite(view) ?? t`Answer:`}
          <span className="printed-line" />
        </p>
      );
    case "cloze":
      return each(view.blanks, underText);
    case "match":
      return (
        <>
          <How>{t`Write a letter in each box.`}</How>
          <div className="printed-pairs">
            <div>
              {each(view.prompts, ({ text }, position) => (
                <div className="printed-choice">
                  <span className="printed-box" />
                  <b>{position + 1}</b>
                  <Text>{text}</Text>
                </div>
              ))}
            </div>
            <Lettered choices={view.targets} />
          </div>
        </>
      );
    case "order":
      return (
        <>
          <Lettered choices={view.items} />
          <How>{t`Write the letters in their right order.`}</How>
          <div className="printed-places">
            {each(view.items, (_, position) => (
              <span>
                {position + 1} <span className="printed-box" />
              </span>
            ))}
          </div>
        </>
      );
    case "open":
      return (
        <div className="printed-room">
          {view.wordLimit && (
            <How>{t`Write at most ${plural({ count: view.wordLimit }, { one: "# word", other: "# words" })}.`}</How>
          )}
          {each(Array.from({ length: linesFor(worth) }), () => (
            <div className="printed-line" />
          ))}
        </div>
      );
    case "parts":
      return null;
  }
}

function howToWrite({ symbols, needsUnit, numeric }: Partial<Schemas["ShortView"]>): string | undefined {
  if (symbols?.length) return t`Answer, as an expression in ${{ symbols: andList(symbols) }}:`;
  if (symbols) return t`Answer, as an expression:`;
  if (needsUnit) return t`Answer, as a number with its unit:`;
  return numeric ? t`Answer, as a number:` : undefined;
}

const gap = (blank: Blank, position: number) => (
  <span className="printed-gap" data-short={"choices" in blank || undefined}>
    <sup>{position + 1}</sup>
  </span>
);

function underText(blank: Blank, position: number): ReactNode {
  const number = position + 1;
  switch (blank.kind) {
    case "text":
      return null;
    case "number":
      return (
        <How>
          {blank.needsUnit
            ? t`In blank ${number}, write a number with its unit.`
            : t`In blank ${number}, write a number.`}
        </How>
      );
    case "expression":
      return (
        <How>
          {blank.symbols.length > 0
            ? t`In blank ${number}, write an expression in ${{ symbols: andList(blank.symbols) }}.`
            : t`In blank ${number}, write an expression.`}
        </How>
      );
    case "dropdown":
    case "ticks":
      return (
        <>
          <How>
            {blank.kind === "ticks"
              ? t`In blank ${number}, write the letters of all that apply.`
              : t`In blank ${number}, write one of these letters.`}
          </How>
          <Lettered choices={blank.choices} isInline />
        </>
      );
  }
}

const How = ({ children }: { children: string }) => <p className="printed-how">{children}</p>;

interface LetteredProps {
  choices: { text: string }[];
  tick?: "box" | "ring";
  isInline?: boolean;
}

function Lettered({ choices, tick, isInline }: LetteredProps) {
  return (
    <div className={isInline ? "printed-inline" : undefined}>
      {each(choices, ({ text }, position) => (
        <div className="printed-choice">
          {tick && <span className={`printed-tick ${tick}`} />}
          <b>{letter(position)}</b>
          <Text>{text}</Text>
        </div>
      ))}
    </div>
  );
}
