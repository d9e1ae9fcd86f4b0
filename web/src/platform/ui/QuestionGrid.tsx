import { t } from "@lingui/core/macro";
import { type KeyboardEvent, memo, type Ref, useEffect, useRef } from "react";
import type { Tone } from "./Icon.tsx";
import "./QuestionGrid.css";

export interface GridCell {
  /** How the question stands, in words, such as "answered". */
  state: string;
  tone?: Tone;
  /** Says what the colour says. */
  sign?: string;
  mark?: "starred" | "flagged";
}

interface QuestionGridProps {
  cells: GridCell[];
  /** From 1. */
  current: number;
  onJump(position: number): void;
  /** The current question's button. */
  currentRef?: Ref<HTMLButtonElement>;
}

const MARKS = { starred: t`starred`, flagged: t`flagged` };

/** A button for each question. They share one tab stop, and the arrows move among them. */
export const QuestionGrid = memo(function QuestionGrid({ cells, current, onJump, currentRef }: QuestionGridProps) {
  const grid = useRef<HTMLDivElement>(null);

  useEffect(() => {
    // `scrollIntoView` would move the page too, away from the question.
    const cell = grid.current?.children[current - 1];
    if (cell instanceof HTMLElement) grid.current?.scrollTo({ top: cell.offsetTop - grid.current.clientHeight / 2 });
  }, [current]);

  function move(event: KeyboardEvent<HTMLDivElement>) {
    const buttons = [...event.currentTarget.querySelectorAll("button")];
    const at = buttons.indexOf(event.target as HTMLButtonElement);
    const row = getComputedStyle(event.currentTarget).gridTemplateColumns.split(" ").length;
    const rightwards = event.currentTarget.matches(":dir(rtl)") ? -1 : 1;
    const steps: Record<string, number> = {
      ArrowLeft: -rightwards,
      ArrowRight: rightwards,
      ArrowUp: -row,
      ArrowDown: row,
      PageUp: -10 * row,
      PageDown: 10 * row,
      Home: -Infinity,
      End: Infinity,
    };
    const step = steps[event.key];
    if (step === undefined || event.altKey || event.metaKey) return;
    event.preventDefault();
    buttons[Math.max(0, Math.min(at + step, buttons.length - 1))]?.focus();
  }

  return (
    <div ref={grid} className="question-grid" role="toolbar" aria-label={t`Go to a question`} onKeyDown={move}>
      {cells.map(({ state, tone, sign, mark }, index) => {
        const position = index + 1;
        const isCurrent = position === current;
        return (
          <button
            key={position}
            ref={isCurrent ? currentRef : undefined}
            type="button"
            tabIndex={isCurrent ? 0 : -1}
            aria-current={isCurrent || undefined}
            aria-label={`${position}, ${state}${mark ? `, ${MARKS[mark]}` : ""}`}
            data-tone={tone}
            data-sign={sign}
            data-mark={mark}
            onClick={() => onJump(position)}
          >
            {position}
          </button>
        );
      })}
    </div>
  );
});
