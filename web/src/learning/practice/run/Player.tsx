import { plural, t } from "@lingui/core/macro";
import { useMutation, useQuery } from "@tanstack/react-query";
import { useCallback, useEffect, useMemo, useRef, useState } from "react";
import { queryClient } from "../../../platform/api/queries.ts";
import { Bar } from "../../../platform/charts/Bar.tsx";
import { type KeyList, KeysHelp } from "../../../platform/keys/KeysHelp.tsx";
import { useKeys } from "../../../platform/keys/useKeys.ts";
import { Button } from "../../../platform/ui/Button.tsx";
import { Card } from "../../../platform/ui/Card.tsx";
import { Countdown } from "../../../platform/ui/Countdown.tsx";
import { Loaded } from "../../../platform/ui/Loaded.tsx";
import { Notice } from "../../../platform/ui/Notice.tsx";
import { NoticeFoot } from "../../../platform/ui/NoticeFoot.tsx";
import { Page } from "../../../platform/ui/Page.tsx";
import { type GridCell, QuestionGrid } from "../../../platform/ui/QuestionGrid.tsx";
import { toastFailure } from "../../../platform/ui/Toast.tsx";
import { useStored } from "../../../platform/ui/useStored.ts";
import { MODE_NAMES } from "../practice.ts";
import { answeredOf, inOneLine, rightCount } from "../tally.ts";
import { FinishDialog } from "./FinishDialog.tsx";
import { BEGUN, OUTCOMES } from "./outcomes.ts";
import { isBegun, itemQuery, type Run, runKey, runQuery, undo, upcoming } from "./run.ts";
import { Turn } from "./Turn.tsx";
import { Unsaved } from "./Unsaved.tsx";
import { useDrafts } from "./useDrafts.ts";

const KEYS: KeyList = [
  [["A–Z", "1–9"], t`Pick a choice`],
  [["↑", "↓"], t`Move among the choices`],
  [[t`Enter`], t`Check the answer, or go on. In a long answer, with Ctrl`],
  [["0"], t`I don’t know`],
  [["!"], t`Take a hint`],
  [["1–4"], t`Rate an open answer`],
  [["←", "→"], t`The previous or the next question`],
  [["/"], t`Go to the grid of questions`],
  [["<"], t`Undo the last answer`],
  [["+"], t`I was right`],
  [["#"], t`Write a note`],
  [["*"], t`Star`],
  [["-"], t`Never show again`],
  [["="], t`Finish`],
  [[t`Esc`], t`Leave a field, so that these keys work`],
];

export function Player({ run, onDone }: { run: Run; onDone(): void }) {
  const { id, grid, feedback, total, answered, deadline, finishedAt } = run;
  const [firstUndone] = useState(run.next?.position ?? 1);
  /** A missed question that has come back has a position beyond the grid. */
  const [repeat, setRepeat] = useState(firstUndone > total ? firstUndone : undefined);
  const [stored, store] = useStored("sessionStorage", `run-${id}-${run.startedAt}-at`, firstUndone);
  const position = Math.min(stored, total);
  const [isFinishing, setFinishing] = useState(false);
  const item = useQuery(itemQuery(id, repeat ?? position));
  const drafts = useDrafts(run);
  const currentCell = useRef<HTMLButtonElement>(null);

  const jump = useCallback(
    (to: number) => {
      setRepeat(to > total ? to : undefined);
      if (to <= total) store(() => to);
    },
    [store, total],
  );
  const undoing = useMutation({
    mutationFn: (position: number) => undo(id, position),
    onSuccess: (item) => jump(item.position),
    onError: toastFailure,
  });
  const undoAt = (position: number) => () => undoing.isPending || undoing.mutate(position);
  const undoLast = run.lastAnswered ? undoAt(run.lastAnswered) : undefined;
  const cells = useMemo(
    () =>
      grid.map(
        (cell): GridCell => ({
          ...(isBegun(feedback, cell) ? BEGUN : OUTCOMES[cell.outcome]),
          mark: cell.important ? "starred" : undefined,
        }),
      ),
    [grid, feedback],
  );
  const begun = grid.filter((cell) => isBegun(feedback, cell)).length;
  useEffect(() => {
    if (position < total) queryClient.prefetchQuery(itemQuery(id, position + 1));
  }, [id, position, total]);

  const end = () => (finishedAt ? onDone() : setFinishing(true));
  const next = upcoming(run, position, repeat ?? position);
  /** For when a reply has come, and has not been drawn yet. */
  function goOn() {
    const to = upcoming(queryClient.getQueryData(runQuery(id).queryKey) ?? run, position, repeat ?? position);
    if (to) jump(to);
  }
  const step = (by: number) => () => jump(Math.max(1, Math.min(position + by, total)));
  useKeys({
    ArrowLeft: step(-1),
    ArrowRight: step(1),
    "/": () => currentCell.current?.focus(),
    "=": end,
    "<": undoLast,
  });

  const [isOverdue, setOverdue] = useState(false);
  function askIfOver() {
    setOverdue(true);
    return queryClient.refetchQueries({ queryKey: runKey(id), exact: true }, { cancelRefetch: false });
  }
  const tools = (
    <div className="cluster run-tools">
      {deadline && !finishedAt && <Countdown deadline={deadline} onOverdue={askIfOver} />}
      <KeysHelp keys={KEYS} />
      <Button small aria-keyshortcuts="=" onClick={end}>
        {t`Finish`}
      </Button>
    </div>
  );
  return (
    <Page title={run.poolName} action={tools} width="wide" keepsFocus>
      <div className="beside-grid">
        <Card>
          <Loaded query={item}>
            {(item) => (
              <Turn
                key={item.position}
                run={run}
                item={item}
                drafts={drafts}
                onUndo={item.result ? undoAt(item.position) : undoLast}
                onCardRated={goOn}
                onward={
                  next
                    ? { label: t`Next`, repeats: true, go: () => jump(next) }
                    : { label: finishedAt ? t`See results` : t`Finish the run`, go: end }
                }
              />
            )}
          </Loaded>
        </Card>
        <Card title={run.feedback === "end" ? t`Mock exam` : MODE_NAMES[run.mode]}>
          <div className="stack tight">
            <Bar share={(answered - begun) / total} />
            <p className="muted small">
              {inOneLine(
                answeredOf(answered - begun, total),
                begun > 0 && plural({ count: begun }, { one: "# begun", other: "# begun" }),
                answered > 0 && typeof run.right === "number" && rightCount(run.right),
                run.toRepeat > 0 && plural({ count: run.toRepeat }, { one: "# to come back", other: "# to come back" }),
              )}
            </p>
          </div>
          <QuestionGrid cells={cells} current={item.data?.repeats ?? position} onJump={jump} currentRef={currentCell} />
          <div className="cluster run-steps">
            <Button
              variant="quiet"
              small
              repeats="always"
              busy={position === 1}
              aria-label={t`Previous question`}
              onClick={step(-1)}
            >
              {t`← Previous`}
            </Button>
            <Button
              variant="quiet"
              small
              repeats="always"
              busy={position === total}
              aria-label={t`Next question`}
              onClick={step(1)}
            >
              {t`Next →`}
            </Button>
          </div>
        </Card>
      </div>
      <NoticeFoot>
        {isOverdue && !finishedAt ? (
          <Notice tone="warning">{t`The time is up. Your results show as soon as the server answers.`}</Notice>
        ) : (
          !isFinishing && <Unsaved drafts={drafts} />
        )}
      </NoticeFoot>
      {isFinishing && (
        <FinishDialog run={run} drafts={drafts} onFinished={onDone} onClose={() => setFinishing(false)} />
      )}
    </Page>
  );
}
