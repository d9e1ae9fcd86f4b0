import { plural, t } from "@lingui/core/macro";
import { type ReactNode, useEffect, useRef } from "react";
import { flushSync } from "react-dom";
import { number } from "../../../platform/language/format.ts";
import { EmptyState } from "../../../platform/ui/EmptyState.tsx";
import { BulkActions } from "../bulk/BulkActions.tsx";
import { RecentChanges } from "../bulk/RecentChanges.tsx";
import { mayEdit, type Pool } from "../pools.ts";
import { type Filter, isFiltered } from "./filter.ts";
import { QuestionList } from "./QuestionList.tsx";
import { useSelection } from "./useSelection.ts";
import "./Matches.css";

interface MatchesProps {
  pool: Pool;
  filter: Filter;
  total: number;
  /** Shown while nothing is selected. */
  action: ReactNode;
}

export function Matches({ pool, filter, total, action }: MatchesProps) {
  const selection = useSelection(pool.id, filter);
  const selected = selection.ids.size;
  const selectAll = useRef<HTMLInputElement>(null);
  const hasAll = selected > 0 && selected >= total;
  useEffect(() => {
    if (selectAll.current) selectAll.current.indeterminate = selected > 0 && !hasAll;
  });

  /** The buttons go with the selection, and one of them had the focus. */
  function finish() {
    flushSync(selection.clear);
    selectAll.current?.focus({ preventScroll: true });
  }

  const found = isFiltered(filter)
    ? plural({ count: total }, { one: "# match", other: "# matches" })
    : plural({ count: total }, { one: "# question", other: "# questions" });
  return (
    <section className="matches" aria-label={t`Questions`}>
      <div className="matches-bar">
        <label className="tick">
          <input
            ref={selectAll}
            type="checkbox"
            aria-label={t`Select all that match`}
            checked={hasAll}
            onChange={hasAll ? selection.clear : selection.selectAll}
          />
        </label>
        <p className="small" role="status">
          {selected > 0
            ? plural(
                { count: selected },
                {
                  one: `# of ${{ total: number(total) }} selected`,
                  other: `# of ${{ total: number(total) }} selected`,
                },
              )
            : found}
        </p>
        {selected > 0 ? (
          <BulkActions pool={pool} ids={selection.ids} onDone={finish} />
        ) : (
          <div className="cluster">
            {mayEdit(pool) && <RecentChanges poolId={pool.id} onUndone={finish} />}
            {action}
          </div>
        )}
      </div>
      {total === 0 ? (
        <EmptyState icon="search" title={t`No question matches`}>
          {t`Try fewer words, or clear the filters.`}
        </EmptyState>
      ) : (
        <QuestionList key={JSON.stringify(filter)} pool={pool} filter={filter} total={total} selection={selection} />
      )}
    </section>
  );
}
