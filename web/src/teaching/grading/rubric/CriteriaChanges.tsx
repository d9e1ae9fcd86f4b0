import { plural, t } from "@lingui/core/macro";
import { Plural, Trans } from "@lingui/react/macro";
import type { Schemas } from "../../../platform/api/client.ts";
import { number } from "../../../platform/language/format.ts";
import { Notice } from "../../../platform/ui/Notice.tsx";
import { Table } from "../../../platform/ui/Table.tsx";
import { balanceOf, onlyTakeOff } from "./scoring.ts";

type Changed = Schemas["ChangedCriteria"];

export const answersMoved = ({ moves }: Changed) => moves.reduce((sum, { answers }) => sum + answers, 0);

function warningsOf(before: Schemas["Criteria"], { criteria, losingTicks, lackingLevels, releasedChanged }: Changed) {
  const [had, has] = [before.criteria.length > 0, criteria.length > 0];
  const movesStart = had && has && onlyTakeOff(before.criteria) !== onlyTakeOff(criteria);
  return [
    movesStart &&
      (onlyTakeOff(criteria)
        ? t`No criterion adds points any more, so answers will start with full points and no longer with 0.`
        : t`A criterion now adds points, so answers will start with 0 and no longer with full points.`),
    had && !has && t`With no criteria left, each answer keeps the points that it has.`,
    losingTicks > 0 &&
      t`Ticks will be removed from ${plural({ count: losingTicks }, { one: "# answer", other: "# answers" })}. That cannot be undone.`,
    lackingLevels > 0 &&
      t`A criterion has no level picked in ${plural({ count: lackingLevels }, { one: "# answer", other: "# answers" })}, and counts 0 there.`,
    Boolean(releasedChanged) &&
      t`This changes ${plural({ count: releasedChanged ?? 0 }, { one: "# released result", other: "# released results" })}. Students see that at once, and so does a linked LMS.`,
  ].filter((warning) => typeof warning === "string");
}

export function CriteriaChanges({ before, changed }: { before: Schemas["Criteria"]; changed: Changed }) {
  const [moved, balance] = [answersMoved(changed), balanceOf(changed.criteria, before.worth)];
  return (
    <div className="stack" role="status">
      <h3>
        {moved === 0
          ? t`No answer’s points change`
          : t`The points of ${plural({ count: moved }, { one: "# answer", other: "# answers" })} change`}
      </h3>
      {moved > 0 && (
        <Table
          label={t`Points before and after`}
          rows={changed.moves}
          keyOf={({ before, after }) => `${before} ${after}`}
          columns={[
            { title: t`Answers`, cell: ({ answers }) => number(answers) },
            { title: t`Before`, cell: ({ before }) => number(before) },
            { title: t`After`, cell: ({ after }) => number(after) },
          ]}
        />
      )}
      {warningsOf(before, changed).map((warning) => (
        <Notice key={warning} tone="warning">
          {warning}
        </Notice>
      ))}
      {balance && <p>{balance}</p>}
      {changed.typed > 0 && (
        <p className="muted">
          <Trans>
            Points that were typed stay as they are, in{" "}
            <Plural value={{ count: changed.typed }} one="# answer" other="# answers" />.
          </Trans>
        </p>
      )}
    </div>
  );
}
