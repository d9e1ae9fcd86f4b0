import { t } from "@lingui/core/macro";
import { partLabel } from "../../bank/questions/shared/letter.ts";
import { AS_TYPED } from "../../bank/questions/shared/typing.ts";
import { ApiError, type Schemas } from "../../platform/api/client.ts";
import { TextField } from "../../platform/ui/Field.tsx";
import { type Draft, type GivenGrade, readsAs, storedOf } from "../grading/grade/useGrades.ts";
import type { Gradable } from "../grading/grading.ts";
import { withTick } from "../grading/rubric/scoring.ts";
import { TickList } from "../grading/rubric/TickList.tsx";
import { TickTotal } from "../grading/rubric/TickTotal.tsx";
import { adjustmentOf, problemOfTicks, ticksOf } from "../grading/rubric/ticks.ts";

const nameOf = ({ part }: Gradable) => `adjustment${part ?? ""}`;

/** None, if the ticks and the adjustment stay. */
export function gradeByTicks(graded: Gradable, draft: Draft | undefined): GivenGrade[] {
  const [stored, criteria] = [storedOf(graded, true), graded.marking?.ticking?.criteria ?? []];
  if (!draft || readsAs(draft, stored)) return [];
  const message = problemOfTicks(draft, graded, criteria)?.message;
  if (message) throw new ApiError(422, { message, details: [{ field: nameOf(graded), message }] });
  const ticks = ticksOf(draft, criteria);
  return [{ part: graded.part, ticks, adjustment: adjustmentOf(draft), revision: stored.revision }];
}

interface ReplyTicksProps {
  graded: Gradable;
  ticking: Schemas["Ticking"];
  draft?: Draft;
  onChange(draft: Draft): void;
}

export function ReplyTicks({ graded, ticking, draft = storedOf(graded, true), onChange }: ReplyTicksProps) {
  const [{ criteria }, { part }] = [ticking, graded];
  return (
    <>
      <TickList
        legend={part === null ? t`Criteria` : t`Criteria for ${{ part: partLabel(part) }}`}
        ticking={ticking}
        ticks={draft.ticks ?? []}
        onTick={(id) => onChange({ ...draft, ticks: withTick(criteria, ticksOf(draft, criteria), id) })}
      />
      <div className="cluster">
        <TextField
          {...AS_TYPED}
          name={nameOf(graded)}
          label={part === null ? t`Adjustment` : t`Adjustment for ${{ part: partLabel(part) }}`}
          hint={t`Such as +1 or -0.5.`}
          size={8}
          value={draft.adjustment ?? ""}
          onChange={({ target }) => onChange({ ...draft, adjustment: target.value })}
        />
      </div>
      <TickTotal item={graded} criteria={criteria} draft={draft} areNew={false} />
    </>
  );
}
