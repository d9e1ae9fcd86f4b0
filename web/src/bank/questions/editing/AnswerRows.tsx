import { t } from "@lingui/core/macro";
import { use, useState } from "react";
import { Button } from "../../../platform/ui/Button.tsx";
import { Checkbox } from "../../../platform/ui/Checkbox.tsx";
import { SelectField, TextField } from "../../../platform/ui/Field.tsx";
import { AS_TYPED } from "../shared/typing.ts";
import { AlgebraFields } from "./AlgebraFields.tsx";
import {
  ANSWER_KINDS,
  type AnswerKind,
  answerAfter,
  asKind,
  isNumeric,
  kindOfAnswer,
  withExpression,
  writtenIn,
} from "./answers.ts";
import { Declared } from "./Declared.tsx";
import { FormulaField, FormulaHelp } from "./FormulaField.tsx";
import { namesShownIn } from "./formulas.ts";
import type { Accepted } from "./lists.ts";
import { NumberField } from "./NumberField.tsx";
import { type AnswerFieldsProps, QuantityFields } from "./QuantityFields.tsx";
import { RichField } from "./RichField.tsx";
import { Rows, type RowWords } from "./Rows.tsx";

const ANSWER_WORDS: RowWords = {
  add: t`Add answer`,
  remove: (number) => t`Remove answer ${number}`,
  up: (number) => t`Move answer ${number} up`,
  down: (number) => t`Move answer ${number} down`,
};

interface Comparison {
  answers?: Accepted[];
  caseSensitive?: boolean;
  ignoreAccents?: boolean;
}

interface AnswerRowsProps<T> {
  name: string;
  value: T;
  onChange(value: T): void;
}

/** The answers that a typed text is compared with, and how strictly. */
export function AnswerRows<T extends Comparison>({ name, value, onChange }: AnswerRowsProps<T>) {
  const answers = value.answers ?? [];
  const [wantsMore, setWantsMore] = useState(false);
  const showsMore = wantsMore || answers.some(({ credit, feedback }) => credit != null || feedback);
  const has = (...kinds: AnswerKind[]) => answers.some((answer) => kinds.includes(kindOfAnswer(answer)));

  return (
    <>
      <Rows
        name={name}
        title={t`Accepted answers`}
        hint={answers.length > 1 ? t`The first that matches decides.` : undefined}
        words={ANSWER_WORDS}
        least={1}
        empty={answerAfter(answers.at(-1))}
        items={answers}
        onChange={(answers) => {
          setWantsMore(showsMore);
          onChange({ ...value, answers });
        }}
        actions={
          <Button small busy={showsMore} onClick={() => setWantsMore(true)}>
            {t`Add credit and feedback`}
          </Button>
        }
      >
        {({ item, ...row }) => <AnswerRow answer={item} showsMore={showsMore} {...row} />}
      </Rows>
      {has("formula", "expression") && <FormulaHelp />}
      {has("text", "regex") && (
        <div className="checkboxes">
          <Checkbox
            label={t`Capitals must match`}
            checked={value.caseSensitive ?? false}
            onChange={(caseSensitive) => onChange({ ...value, caseSensitive })}
          />
          <Checkbox
            label={t`Accents must match`}
            checked={!value.ignoreAccents}
            onChange={(mustMatch) => onChange({ ...value, ignoreAccents: !mustMatch })}
          />
        </div>
      )}
    </>
  );
}

function AnswerRow({ number, showsMore, ...fields }: AnswerFieldsProps & { number: number; showsMore: boolean }) {
  const { name, answer, set } = fields;
  const { names } = use(Declared);
  const kind = kindOfAnswer(answer);
  return (
    <fieldset className="rows" aria-label={t`Accepted answer ${number}`}>
      <div className="answer-row">
        <SelectField
          label={t`Kind of answer ${number}`}
          hideLabel
          options={Object.entries(ANSWER_KINDS)}
          value={kind}
          onChange={({ target }) => set(asKind(answer, target.value as AnswerKind, names))}
        />
        <KeyField label={t`Answer ${number}`} {...fields} />
      </div>
      {isNumeric(answer) && <QuantityFields {...fields} />}
      {kind === "expression" && <AlgebraFields {...fields} />}
      {showsMore && (
        <>
          <div className="row-fields narrow">
            <NumberField
              percent
              label={t`Credit, in %`}
              name={`${name}.credit`}
              placeholder="100"
              value={answer.credit}
              onChange={(credit) => set({ ...answer, credit })}
            />
          </div>
          <RichField
            inRow
            data-aside
            label={t`Feedback on answer ${number}`}
            name={`${name}.feedback`}
            value={answer.feedback}
            onChange={(text) => set({ ...answer, feedback: text || undefined })}
          />
        </>
      )}
    </fieldset>
  );
}

function KeyField({ label, name, answer, set }: AnswerFieldsProps & { label: string }) {
  const { names } = use(Declared);
  const [kind, written] = [kindOfAnswer(answer), writtenIn(answer)];
  const main = { label, hideLabel: true, placeholder: label, name: `${name}.${kind}` };
  if (kind === "number") {
    return <NumberField {...main} value={answer.number} onChange={(number = "") => set({ ...answer, number })} />;
  }
  if (kind === "formula") {
    return (
      <FormulaField
        {...main}
        placeholder={t`As in sqrt(2*h/g)`}
        hint={names.length === 0 && t`It is worked out from variables. To make one, type [[h]] in the question.`}
        value={written}
        onChange={(formula) => set({ ...answer, formula })}
      />
    );
  }
  if (kind === "expression") {
    return (
      <FormulaField
        {...main}
        placeholder={t`As in x^2 + 2x + 1`}
        value={written}
        onChange={(expression) => set(withExpression(answer, expression, names))}
      />
    );
  }
  const hint =
    kind === "regex"
      ? t`A regular expression for the whole answer, such as colou?r.`
      : namesShownIn(written).length > 0 && t`It is compared letter by letter. For a number, pick Formula.`;
  return (
    <TextField
      {...main}
      {...AS_TYPED}
      dir={kind === "text" ? "auto" : "ltr"}
      hint={hint}
      value={written}
      onChange={({ target }) => set({ ...answer, [kind]: target.value })}
    />
  );
}
