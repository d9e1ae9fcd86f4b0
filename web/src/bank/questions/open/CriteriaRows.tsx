import { plural, t } from "@lingui/core/macro";
import { useRef } from "react";
import { flushSync } from "react-dom";
import { Button } from "../../../platform/ui/Button.tsx";
import { NumberField } from "../editing/NumberField.tsx";
import { RichField } from "../editing/RichField.tsx";
import { Rows, type RowWords } from "../editing/Rows.tsx";
import {
  type Criterion,
  EMPTY_CRITERION,
  EMPTY_LEVEL,
  MOST_CRITERIA,
  MOST_LEVELS,
  mostPoints,
  takesOff,
} from "./criteria.ts";
import "./CriteriaRows.css";

const CRITERION_WORDS: RowWords = {
  add: t`Add criterion`,
  remove: (number) => t`Remove criterion ${number}`,
  up: (number) => t`Move criterion ${number} up`,
  down: (number) => t`Move criterion ${number} down`,
};

const LEVEL_WORDS: RowWords = {
  add: t`Add level`,
  remove: (number) => t`Remove level ${number}`,
  up: (number) => t`Move level ${number} up`,
  down: (number) => t`Move level ${number} down`,
};

interface CriteriaRowsProps {
  /** The list's path, as the server names it in a refusal. */
  name: string;
  /** A criterion or a level keeps any further field that it has, wherever it is moved. */
  criteria: Criterion[];
  onChange(criteria: Criterion[]): void;
}

export function CriteriaRows({ name, criteria, onChange }: CriteriaRowsProps) {
  const box = useRef<HTMLDivElement>(null);
  const most = mostPoints(criteria);

  function addWithLevels() {
    flushSync(() => onChange([...criteria, { text: "", levels: [EMPTY_LEVEL, EMPTY_LEVEL] }]));
    box.current?.querySelector<HTMLElement>(`[name="${name}.${criteria.length}.text"]`)?.focus();
  }

  return (
    <div ref={box} className="criteria-rows stack tight">
      <Rows
        name={name}
        title={t`Criteria`}
        hint={t`A grader ticks those that an answer meets. Negative points are taken off.`}
        words={CRITERION_WORDS}
        least={0}
        most={MOST_CRITERIA}
        empty={EMPTY_CRITERION}
        items={criteria}
        onChange={onChange}
        actions={
          <Button small icon="plus" busy={criteria.length >= MOST_CRITERIA} onClick={addWithLevels}>
            {t`Add one with levels`}
          </Button>
        }
      >
        {({ item, name, number, set }) =>
          item.levels?.length ? (
            <WithLevels name={name} number={number} criterion={item} onChange={set} />
          ) : (
            <Scored
              name={name}
              labels={[t`Criterion ${number}`, t`Points of criterion ${number}`]}
              row={item}
              onChange={(change) => set({ ...item, ...change })}
            />
          )
        }
      </Rows>
      {most > 0 && (
        <p className="muted small">
          {plural(
            { count: most },
            {
              one: "The best answer earns # point by these criteria.",
              other: "The best answer earns # points by these criteria.",
            },
          )}
        </p>
      )}
      {most === 0 && criteria.some(takesOff) && (
        <p className="muted small">{t`These only take points off, so an answer starts with full points.`}</p>
      )}
    </div>
  );
}

interface WithLevelsProps {
  name: string;
  number: number;
  criterion: Criterion;
  onChange(criterion: Criterion): void;
}

function WithLevels({ name, number, criterion, onChange }: WithLevelsProps) {
  return (
    <fieldset className="rows" aria-label={t`Criterion ${number}, with levels`}>
      <RichField
        inRow
        label={t`Criterion ${number}`}
        name={`${name}.text`}
        value={criterion.text}
        onChange={(text) => onChange({ ...criterion, text })}
      />
      <div className="edited-levels">
        <Rows
          name={`${name}.levels`}
          title={t`Levels, of which a grader picks one`}
          words={LEVEL_WORDS}
          least={2}
          most={MOST_LEVELS}
          empty={EMPTY_LEVEL}
          items={criterion.levels ?? []}
          onChange={(levels) => onChange({ ...criterion, levels })}
        >
          {({ item, name, number, set }) => (
            <Scored
              name={name}
              labels={[t`Level ${number}`, t`Points of level ${number}`]}
              row={item}
              onChange={({ text, points }) => set({ ...item, text, points: points ?? "" })}
            />
          )}
        </Rows>
      </div>
    </fieldset>
  );
}

type TextAndPoints = Pick<Criterion, "text" | "points">;

interface ScoredProps {
  name: string;
  labels: [text: string, points: string];
  row: TextAndPoints;
  onChange(row: TextAndPoints): void;
}

function Scored({ name, labels, row: { text, points }, onChange }: ScoredProps) {
  return (
    <div className="scored-row">
      <RichField
        inRow
        label={labels[0]}
        name={`${name}.text`}
        value={text}
        onChange={(text) => onChange({ text, points })}
      />
      <NumberField
        hideLabel
        label={labels[1]}
        placeholder={t`Points`}
        name={`${name}.points`}
        value={points}
        onChange={(points) => onChange({ text, points })}
      />
    </div>
  );
}
