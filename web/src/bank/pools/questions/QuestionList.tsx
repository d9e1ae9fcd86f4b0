import { t } from "@lingui/core/macro";
import { type CSSProperties, type KeyboardEvent, useEffect, useId, useLayoutEffect, useRef, useState } from "react";
import { Loaded } from "../../../platform/ui/Loaded.tsx";
import type { Pool } from "../pools.ts";
import { bookmarkedRow, clearBookmark, setBookmark } from "./bookmark.ts";
import type { Filter } from "./filter.ts";
import { useQuestionsAt } from "./pages.ts";
import { QuestionRow } from "./QuestionRow.tsx";
import { useRowsInView } from "./useRowsInView.ts";
import type { Selection } from "./useSelection.ts";
import "./QuestionList.css";

const STEPS: Record<string, number> = {
  ArrowDown: 1,
  ArrowUp: -1,
  PageDown: 10,
  PageUp: -10,
  End: Infinity,
  Home: -Infinity,
};

interface QuestionListProps {
  pool: Pool;
  filter: Filter;
  total: number;
  selection: Selection;
}

/** Only the rows in view exist. Tab stops at one row, the current one, and the arrow keys choose which that is. */
export function QuestionList({ pool, filter, total, selection }: QuestionListProps) {
  const list = useRef<HTMLUListElement>(null);
  const hintId = useId();
  const [returnTo] = useState(() => bookmarkedRow(pool.id));
  const [chosen, choose] = useState(returnTo ?? 0);
  const current = Math.min(chosen, total - 1);
  /**
   * The control that is to have the focus, once its row has loaded. It names its row itself, since the effect of an
   * earlier drawing can run after the next key.
   */
  const awaited = useRef(returnTo === undefined ? undefined : { row: returnTo, control: "a" });

  // The current row stays when it is scrolled away, or the focus would be lost with it.
  const indexes = [...new Set([...useRowsInView(list, total), current])].sort((a, b) => a - b);
  const { questionAt, failed } = useQuestionsAt(pool.id, filter, total, indexes);

  useEffect(() => {
    clearBookmark();
    // Other matches start at their top, however far down the last ones were.
    if (returnTo === undefined && (list.current?.getBoundingClientRect().top ?? 0) < 0) scrollTo(0, 0);
  }, [returnTo]);

  useLayoutEffect(() => {
    if (!awaited.current) return;
    // After the page's own effect, which gives the focus to its heading.
    queueMicrotask(() => {
      if (!awaited.current) return;
      const row = Math.min(awaited.current.row, total - 1);
      const control = list.current?.querySelector<HTMLElement>(
        `[aria-posinset="${row + 1}"] ${awaited.current.control}`,
      );
      if (!control) return;
      awaited.current = undefined;
      control.focus({ preventScroll: true });
      control.closest("li")?.scrollIntoView({ block: row === returnTo ? "center" : "nearest" });
    });
  });

  function move(event: KeyboardEvent) {
    const step = STEPS[event.key];
    if (step === undefined || event.altKey) return;
    event.preventDefault();
    const next = Math.max(0, Math.min(current + step, total - 1));
    if (next === current) return;
    const control = awaited.current?.control ?? (event.target instanceof HTMLInputElement ? "input" : "a");
    awaited.current = { row: next, control };
    // The row that has the focus may go before the next has loaded.
    if (!questionAt(next)) list.current?.focus({ preventScroll: true });
    choose(next);
  }

  return (
    <>
      <ul
        ref={list}
        className="question-list"
        style={{ "--rows": total } as CSSProperties}
        tabIndex={-1}
        aria-describedby={hintId}
        onKeyDown={move}
      >
        {indexes.map((index) => {
          const question = questionAt(index);
          return (
            <li
              key={index}
              style={{ "--row": index } as CSSProperties}
              aria-posinset={index + 1}
              aria-setsize={total}
              aria-busy={question ? undefined : true}
              onFocus={() => choose(index)}
            >
              {question && (
                <QuestionRow
                  poolId={pool.id}
                  question={question}
                  isCurrent={index === current}
                  isSelected={selection.ids.has(question.id)}
                  onToggle={(extendsRange) => selection.toggle(question.id, extendsRange)}
                  onOpen={() => setBookmark(pool.id, index)}
                />
              )}
            </li>
          );
        })}
      </ul>
      <p id={hintId} className="question-list-hint muted">
        {t`The arrow keys move between questions. Shift selects a range.`}
      </p>
      {failed && (
        <div className="question-list-failure">
          <Loaded query={failed}>{() => null}</Loaded>
        </div>
      )}
    </>
  );
}
