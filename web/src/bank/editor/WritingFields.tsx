import { t } from "@lingui/core/macro";
import { Badge } from "../../platform/ui/Badge.tsx";
import { NumberField } from "../questions/editing/NumberField.tsx";
import { RichField } from "../questions/editing/RichField.tsx";
import { Rows, type RowWords } from "../questions/editing/Rows.tsx";
import { editingOf } from "../questions/editing/registry.ts";
import { kindOf } from "../questions/registry.ts";
import { QuestionFields, type WritingProps } from "./QuestionFields.tsx";
import type { Writing } from "./work.ts";

const HINT_WORDS: RowWords = {
  add: t`Add hint`,
  remove: (number) => t`Remove hint ${number}`,
  up: (number) => t`Move hint ${number} up`,
  down: (number) => t`Move hint ${number} down`,
};

const MOST_HINTS = 10;

export function WritingFields({ writing, onChange }: WritingProps) {
  const more = {
    summary: t`Variables, hints and points`,
    isUsed: Boolean(writing.hints?.length) || writing.points !== undefined,
    fields: <HintsAndPoints writing={writing} onChange={onChange} />,
  };
  return (
    <QuestionFields writing={writing} onChange={onChange} more={more}>
      <RichField
        label={t`Explanation`}
        hint={t`Optional. Learners see it with the right answer.`}
        name="explanation"
        value={writing.explanation}
        onChange={(explanation) => onChange({ explanation })}
      />
    </QuestionFields>
  );
}

export function HintRows({ writing: { hints = [] }, onChange }: WritingProps) {
  return (
    <Rows
      name="hints"
      title={t`Hints`}
      hint={t`Given one at a time: in practice when asked for, and in an exercise after each wrong try.`}
      words={HINT_WORDS}
      least={0}
      most={MOST_HINTS}
      empty=""
      items={hints}
      onChange={(hints) => onChange({ hints })}
    >
      {({ item, name, number, set }) => (
        <RichField inRow label={t`Hint ${number}`} name={name} value={item} onChange={set} />
      )}
    </Rows>
  );
}

function HintsAndPoints({ writing, onChange }: WritingProps) {
  return (
    <>
      <HintRows writing={writing} onChange={onChange} />
      <NumberField
        label={t`Default points`}
        name="points"
        hint={t`What it is worth when it is added to an exam or an exercise.`}
        placeholder={String(editingOf(writing.type).ownPoints?.(writing.config) || 1)}
        value={writing.points}
        onChange={(points) => onChange({ points })}
      />
    </>
  );
}

export function ReadOnlyWriting({ writing }: { writing: Writing }) {
  return (
    <fieldset className="read-only stack" disabled>
      <div className="cluster">
        <Badge>{kindOf(writing.type).name}</Badge>
        <Badge>{writing.format === "markdown" ? "Markdown" : t`Plain text`}</Badge>
      </div>
      <WritingFields writing={writing} onChange={() => undefined} />
    </fieldset>
  );
}
