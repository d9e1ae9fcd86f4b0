import { t } from "@lingui/core/macro";
import { Suspense, use, useRef, useState } from "react";
import { flushSync } from "react-dom";
import { percent } from "../../../platform/language/format.ts";
import { Button } from "../../../platform/ui/Button.tsx";
import { Disclosure } from "../../../platform/ui/Disclosure.tsx";
import { SelectField } from "../../../platform/ui/Field.tsx";
import { Loading } from "../../../platform/ui/Loaded.tsx";
import { Declared } from "../editing/Declared.tsx";
import type { EditorProps } from "../editing/editing.ts";
import { IsCorrection } from "../editing/IsCorrection.ts";
import { NumberField } from "../editing/NumberField.tsx";
import { editingOfPart, PART_TYPES, type PartType } from "../editing/partTypes.ts";
import { RichField } from "../editing/RichField.tsx";
import { ListProblem } from "../editing/Rows.tsx";
import { retyped, type SetAside } from "../editing/retyping.ts";
import { kindOf } from "../registry.ts";
import { partLabel } from "../shared/letter.ts";
import { moved } from "../shared/lists.ts";
import { MoveButtons } from "../shared/MoveButtons.tsx";
import { type Config, emptyPart, isEmptyPart, numericKeyOf, type Subquestion, withGives } from "./editing.ts";

const MOST_PARTS = 26;

const weightOf = ({ weight }: Subquestion) => Number(weight ?? 1);

export default function Editor({ name, config, onChange }: EditorProps<Config>) {
  const { parts } = config;
  const list = useRef<HTMLDivElement>(null);
  const [removed, setRemoved] = useState<{ part: Subquestion; position: number }>();
  // What a part's fields remember, such as its text under another type, must move with it.
  const [keys, setKeys] = useState(() =>
    Array.from({ length: Math.max(MOST_PARTS, parts.length) + 1 }, (_, key) => key),
  );
  const allWeights = parts.reduce((sum, part) => sum + weightOf(part), 0);

  function rearrange(parts: Subquestion[], nextKeys: number[], position: number, selector: string) {
    flushSync(() => {
      setKeys(nextKeys);
      onChange({ ...config, parts });
    });
    list.current?.children[position]?.querySelector<HTMLElement>(selector)?.focus();
  }

  const insert = (part: Subquestion, position: number) =>
    rearrange(
      parts.toSpliced(position, 0, part),
      keys.toSpliced(position, 0, Math.max(...keys) + 1),
      position,
      "textarea",
    );

  function remove(part: Subquestion, position: number) {
    setRemoved(isEmptyPart(part) ? undefined : { part, position });
    const next = Math.min(position, parts.length - 2);
    rearrange(parts.toSpliced(position, 1), [...keys.toSpliced(position, 1), Math.max(...keys) + 1], next, "textarea");
  }

  return (
    <>
      <RichField
        label={t`Introduction`}
        hint={t`What all the parts are about: a situation, a passage or a case.`}
        name={`${name}.prompt`}
        rows={4}
        value={config.prompt}
        onChange={(prompt) => onChange({ ...config, prompt })}
      />
      <div ref={list} className="stack">
        {parts.map((part, position) => (
          <fieldset
            key={keys[position]}
            className="part-editor stack"
            aria-label={t`Part ${{ letter: partLabel(position) }}`}
          >
            <div className="rows-heading">
              <strong>{t`Part ${{ letter: partLabel(position) }}`}</strong>
              {parts.length > 1 && (
                <div className="row-buttons for-editing">
                  <MoveButtons
                    labels={{
                      up: t`Move part ${{ letter: partLabel(position) }} up`,
                      down: t`Move part ${{ letter: partLabel(position) }} down`,
                    }}
                    position={position}
                    count={parts.length}
                    onMove={(to, direction) =>
                      rearrange(moved(parts, position, to), moved(keys, position, to), to, `[data-move=${direction}]`)
                    }
                  />
                  <Button
                    variant="quiet"
                    small
                    icon="close"
                    aria-label={t`Remove part ${{ letter: partLabel(position) }}`}
                    onClick={() => remove(part, position)}
                  />
                </div>
              )}
            </div>
            <PartFields
              name={`${name}.parts.${position}`}
              part={part}
              share={weightOf(part) / allWeights}
              onChange={(part) => onChange({ ...config, parts: parts.with(position, part) })}
            />
          </fieldset>
        ))}
      </div>
      <div className="stack tight for-editing" data-field={`${name}.parts`}>
        <div className="cluster">
          <Button
            small
            icon="plus"
            busy={parts.length >= MOST_PARTS}
            onClick={() => insert(emptyPart(parts.at(-1)?.type ?? "short"), parts.length)}
          >
            {t`Add part`}
          </Button>
          {removed && (
            <Button
              variant="quiet"
              small
              onClick={() => {
                setRemoved(undefined);
                insert(removed.part, Math.min(removed.position, parts.length));
              }}
            >
              {t`Bring back the removed part`}
            </Button>
          )}
        </div>
        <ListProblem name={`${name}.parts`} />
      </div>
    </>
  );
}

interface PartFieldsProps {
  name: string;
  part: Subquestion;
  /** Of the question's points. */
  share: number;
  onChange(part: Subquestion): void;
}

function PartFields({ name, part, share, onChange }: PartFieldsProps) {
  const setAside = useRef<SetAside>(new Map());
  const isCorrection = use(IsCorrection);
  const { Editor, more } = editingOfPart(part.type);
  const change = (change: Partial<Subquestion>) => onChange(withGives(part, { ...part, ...change }));

  return (
    <>
      <div className="row-fields part-settings">
        <SelectField
          label={t`Type of this part`}
          name={`${name}.type`}
          options={Object.keys(PART_TYPES).map((type) => [type, kindOf(type as PartType).name])}
          value={part.type}
          onChange={({ target }) => {
            const type = target.value as PartType;
            change({ type, config: retyped(part, type, setAside.current) });
          }}
        />
        <NumberField
          label={t`Weight`}
          hint={share > 0 && share <= 1 && t`${{ share: percent(Math.round(share * 100)) }} of the points`}
          name={`${name}.weight`}
          placeholder="1"
          value={part.weight}
          onChange={(weight) => onChange({ ...part, weight })}
        />
      </div>
      <Suspense fallback={<Loading />}>
        <Editor name={`${name}.config`} config={part.config} onChange={(config) => change({ config })} />
        {more && !isCorrection && (
          <div className={more.isUsed(part.config) ? undefined : "for-editing"}>
            <Disclosure summary={more.summaryInPart} startsOpen={more.isUsed(part.config)} keepsContent>
              <more.Fields name={`${name}.config`} config={part.config} onChange={(config) => change({ config })} />
            </Disclosure>
          </div>
        )}
      </Suspense>
      <GivesField name={`${name}.gives`} part={part} onChange={onChange} />
    </>
  );
}

function GivesField({ name, part, onChange }: Omit<PartFieldsProps, "share">) {
  const { names } = use(Declared);
  const { gives } = part;
  if (!gives && (names.length === 0 || !numericKeyOf(part))) return null;
  const offered = new Set(gives ? [...names, gives] : names);
  return (
    <SelectField
      label={t`Carry an error forward`}
      name={name}
      hint={
        gives
          ? t`A slip in this answer costs points only once. Later parts that use the variable ${{ name: gives }} are also graded with the learner’s own value.`
          : t`To make a slip here cost points only once, add a variable with this answer’s formula. Then write just its name as the formula here, and use that name in later parts.`
      }
      options={[["", t`No`], ...[...offered].map((name): [string, string] => [name, t`Yes, this answer is ${name}`])]}
      value={gives ?? ""}
      data-unset={!gives || undefined}
      onChange={({ target }) => onChange({ ...part, gives: target.value || undefined })}
    />
  );
}
