import { plural, t } from "@lingui/core/macro";
import { Trans } from "@lingui/react/macro";
import { useLayoutEffect, useRef } from "react";
import type { Schemas } from "../../../platform/api/client.ts";
import { andList, number } from "../../../platform/language/format.ts";
import { Notice } from "../../../platform/ui/Notice.tsx";
import { ShowMore } from "../../../platform/ui/ShowMore.tsx";
import { Table } from "../../../platform/ui/Table.tsx";
import { outOf } from "../figures.ts";
import type { Outcome } from "../grading.ts";
import { GradeText } from "../Points.tsx";

type Change = Schemas["ChangedOutcome"];

const result = (outcome: Outcome) => (
  <>
    <GradeText outcome={outcome} /> <span className="muted">({outOf(outcome.total, outcome.maximum)})</span>
  </>
);

const COLUMNS = [
  { title: t`Student`, cell: ({ name }: Change) => name },
  { title: t`Before`, cell: ({ before }: Change) => result(before) },
  { title: t`After`, cell: ({ after }: Change) => result(after) },
];

export function Changes({ regraded, isReleased }: { regraded: Schemas["Regraded"]; isReleased: boolean }) {
  const { changes, overridesKept, overridden, valuesKept } = regraded;
  const heading = useRef<HTMLHeadingElement>(null);
  // Also keeps a second press of Enter from applying what has not been read.
  useLayoutEffect(() => heading.current?.focus(), []);

  const turning = (to: boolean) =>
    changes.filter(({ before, after }) => before.grade?.passed === !to && after.grade?.passed === to).length;
  const summary = [
    changes.length > 0 &&
      t`${{ nowPassing: number(turning(true)) }} from fail to pass, and ${{ nowFailing: number(turning(false)) }} from pass to fail.`,
    overridden.length > 0
      ? t`A grader’s own points stay for ${{ students: andList(overridden) }}.`
      : overridesKept > 0 &&
        t`A grader’s points stay on ${plural({ count: overridesKept }, { one: "# answer", other: "# answers" })}.`,
    t`Nothing is saved yet.`,
  ];
  return (
    <>
      <div className="stack tight">
        <h3 ref={heading} tabIndex={-1} className="regrade-heading">
          {changes.length === 0
            ? t`Nobody’s result would change`
            : plural({ count: changes.length }, { one: "# result would change", other: "# results would change" })}
        </h3>
        <p className="muted small">{summary.filter(Boolean).join(" ")}</p>
      </div>
      {valuesKept.length > 0 && (
        <Notice tone="warning">
          <Trans>
            Students who have begun keep their own {{ variables: andList(valuesKept) }}, and are graded with that. A
            regrade cannot change a value that they drew or saw. If it misled them, neutralise the question.
          </Trans>
        </Notice>
      )}
      {isReleased && <Notice tone="warning">{t`The results are released, so students will see this at once.`}</Notice>}
      {changes.length > 0 && (
        <ShowMore items={changes} first={12}>
          {(shown) => <Table label={t`Who changes`} columns={COLUMNS} rows={shown} keyOf={({ id }) => id} />}
        </ShowMore>
      )}
    </>
  );
}
