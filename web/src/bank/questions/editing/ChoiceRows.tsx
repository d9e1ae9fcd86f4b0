import { t } from "@lingui/core/macro";
import { type ReactNode, useRef, useState } from "react";
import { Button } from "../../../platform/ui/Button.tsx";
import { Checkbox } from "../../../platform/ui/Checkbox.tsx";
import { Notice } from "../../../platform/ui/Notice.tsx";
import { letter } from "../shared/lists.ts";
import { type Choice, EMPTY_CHOICE } from "./lists.ts";
import { NumberField } from "./NumberField.tsx";
import { RichField } from "./RichField.tsx";
import { Rows, type RowWords } from "./Rows.tsx";

const CHOICE_WORDS: RowWords = {
  add: t`Add choice`,
  remove: (number) => t`Remove choice ${number}`,
  up: (number) => t`Move choice ${number} up`,
  down: (number) => t`Move choice ${number} down`,
};

interface ChoiceRowsProps {
  name: string;
  most: number;
  choices: Choice[];
  onChange(choices: Choice[]): void;
  /** Whether learners may tick several. Without it, they may if several are right. */
  multiple?: boolean | null;
  hasWeights?: boolean;
  actions?: ReactNode;
}

const asWrong = (choice: Choice): Choice => ({ ...choice, correct: false, weight: undefined });

export function ChoiceRows({ name, most, choices, onChange, multiple, hasWeights, actions }: ChoiceRowsProps) {
  const [wantsFeedback, setWantsFeedback] = useState(false);
  const showsFeedback = wantsFeedback || choices.some(({ feedback }) => feedback);
  const showsWeights = hasWeights || choices.some(({ weight }) => weight != null);
  const [second, setSecond] = useState<Choice>();
  const secondAt = second ? choices.indexOf(second) : -1;
  const right = choices.flatMap(({ correct }, position) => (correct ? letter(position) : []));
  const [one = "", other = ""] = right;
  const box = useRef<HTMLDivElement>(null);

  function keepOnlySecond() {
    onChange(choices.map((choice) => (choice.correct && choice !== second ? asWrong(choice) : choice)));
    box.current?.querySelectorAll<HTMLElement>(".choice-row > .checkbox > input")[secondAt]?.focus();
  }

  return (
    <div ref={box}>
      <Rows
        name={name}
        title={t`Choices`}
        hint={t`Tick what is right.`}
        words={CHOICE_WORDS}
        least={2}
        most={most}
        empty={EMPTY_CHOICE}
        items={choices}
        onChange={(choices) => {
          // The fields must not vanish under the hand that empties the last of them.
          setWantsFeedback(showsFeedback);
          onChange(choices);
        }}
        actions={
          <>
            <Button small busy={showsFeedback} onClick={() => setWantsFeedback(true)}>
              {t`Add feedback`}
            </Button>
            {actions}
          </>
        }
      >
        {({ item, name, number, set }) => (
          <div className="choice-row">
            <Checkbox
              label={<span className="option-label">{letter(number - 1)}</span>}
              aria-label={t`${{ letter: letter(number - 1) }} is right`}
              checked={item.correct ?? false}
              onChange={(correct) => {
                const ticked = { ...item, correct };
                setSecond(correct && right.length === 1 ? ticked : undefined);
                set(ticked);
              }}
            />
            <RichField
              inRow
              label={t`Choice ${number}`}
              name={`${name}.text`}
              value={item.text}
              onChange={(text) => set({ ...item, text })}
            />
            {showsFeedback && (
              <RichField
                inRow
                data-aside
                label={t`Feedback on choice ${number}`}
                name={`${name}.feedback`}
                value={item.feedback}
                onChange={(text) => set({ ...item, feedback: text || undefined })}
              />
            )}
            {showsWeights && (
              <NumberField
                percent
                label={t`Weight of choice ${number}, in %`}
                name={`${name}.weight`}
                placeholder={item.correct ? t`Its share of 100` : "0"}
                value={item.weight}
                onChange={(weight) => set({ ...item, weight })}
              />
            )}
          </div>
        )}
      </Rows>
      <div className="second-right" role="status">
        {!multiple && secondAt >= 0 && right.length === 2 && (
          <Notice tone="warning">
            <div className="heading-row">
              <p>
                {multiple === false
                  ? t`${one} and ${other} are both right now. Learners pick one, and either will do.`
                  : t`${one} and ${other} are both right now, so learners are asked to tick several choices.`}
              </p>
              <Button small onClick={keepOnlySecond}>
                {t`Make ${{ letter: letter(secondAt) }} the only right choice`}
              </Button>
            </div>
          </Notice>
        )}
      </div>
    </div>
  );
}
