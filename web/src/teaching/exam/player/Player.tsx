import { t } from "@lingui/core/macro";
import { useEffect, useRef, useState } from "react";
import { useMe } from "../../../identity/account/session.ts";
import { Bar } from "../../../platform/charts/Bar.tsx";
import { attemptImages } from "../../../platform/text/addresses.ts";
import { Card } from "../../../platform/ui/Card.tsx";
import { EmptyState } from "../../../platform/ui/EmptyState.tsx";
import { Loading } from "../../../platform/ui/Loaded.tsx";
import { Page } from "../../../platform/ui/Page.tsx";
import { type GridCell, QuestionGrid } from "../../../platform/ui/QuestionGrid.tsx";
import { toast } from "../../../platform/ui/Toast.tsx";
import { useStored } from "../../../platform/ui/useStored.ts";
import type { Answers, Outbox } from "../answers/Outbox.ts";
import type { Attempt } from "../exam.ts";
import { useFiles } from "../files/useFiles.ts";
import { useFromPhone } from "../files/useFromPhone.ts";
import { useKeeping } from "../kept/useKeeping.ts";
import { useLateWarning } from "../late/useLateWarning.tsx";
import { moment, when } from "../words.ts";
import type { Reading } from "./attempt.ts";
import { LastLook } from "./LastLook.tsx";
import { Preload } from "./Preload.tsx";
import { answeredIn, type Row, rowsOf } from "./rows.ts";
import { StatusBar } from "./StatusBar.tsx";
import { TimeIsUp } from "./TimeIsUp.tsx";
import { gistOf, Troubles } from "./Troubles.tsx";
import { Turn } from "./Turn.tsx";
import { useDeadline } from "./useDeadline.ts";

/** Typing is saved this often while it goes on. */
const TYPING_WAIT_MS = 1000;

const LOOKS: Record<Row["progress"], GridCell> = {
  answered: { state: t`answered`, tone: "accent", sign: "✓" },
  "partly answered": { state: t`partly answered`, tone: "warning", sign: "…" },
  "not answered": { state: t`not answered` },
};

const cellOf = ({ item, progress, flagged, marks }: Row): GridCell => ({
  mark: flagged ? "flagged" : undefined,
  ...LOOKS[progress],
  // Where answers are checked, a tick must mean that one is right.
  ...(item.checking &&
    progress === "answered" &&
    (marks?.right ? { state: t`right`, tone: "success" } : { sign: "•" })),
  ...(marks?.right === false && { state: t`not right`, tone: "danger", sign: "✕" }),
});

/** What holds for the whole attempt. It does not change with the time, which would move the question. */
function leadOf({ isRehearsal, watchesLeaving, dueAt, latePenalty, deadline }: Attempt): string {
  if (isRehearsal) return t`A rehearsal, which counts nowhere.`;
  const mayBeLate = dueAt && latePenalty && !(deadline && Date.parse(deadline) <= Date.parse(dueAt));
  const sentences = [
    watchesLeaving && t`Your teacher sees when you leave this page, and for how long.`,
    mayBeLate && t`A change after ${{ dueAt: moment(dueAt) }} is late, and costs a part of your total.`,
  ];
  return sentences.filter(Boolean).join(" ");
}

interface PlayerProps extends Reading {
  attempt: Attempt;
  outbox: Outbox;
  answers: Answers;
}

export function Player({ attempt, refusal, isAway = false, outbox, answers }: PlayerProps) {
  const { id, title, pausedAt } = attempt;
  const files = useFiles();
  const rows = rowsOf(attempt, answers);
  const [position, store] = useStored("sessionStorage", `attempt-${id}-at`, 1);
  const row = rows[position - 1] ?? rows[0];
  const [isLooking, setLooking] = useState(false);
  const phase = useDeadline(attempt, outbox);
  const isLocked = Boolean(useMe().viewedBy || pausedAt) || phase === "up";
  const look = isLocked ? undefined : () => setLooking(true);
  const isOnWrongNetwork = refusal === "wrong_network" && !isAway;
  const standing = {
    rows,
    answers,
    files,
    isAway,
    isOnWrongNetwork,
    isTimeUp: phase === "up",
    isPaused: Boolean(pausedAt),
  };
  const keepsPictures = useKeeping(attempt, !isAway && !refusal);
  const { unlessLate, warning } = useLateWarning(attempt);
  useNewsOfDeadline(attempt.deadline);
  useFromPhone(attempt.items, outbox, isLocked);

  function jump(to: number) {
    outbox.flush();
    setLooking(false);
    store(() => to);
  }

  if (phase === "up" && isAway) return <TimeIsUp attempt={attempt} answers={answers} />;
  if (!row && !pausedAt) return <Loading />;
  return (
    <Page title={title} lead={leadOf(attempt)} width="wide" keepsFocus>
      <StatusBar attempt={attempt} rows={rows} answers={answers} gist={gistOf(standing)} onHandIn={look} />
      {pausedAt || !row ? (
        <Card>
          <div role="status">
            <EmptyState icon="clock" title={t`Your teacher has paused it`}>
              {t`Your clock is stopped. Keep this page open, and it will go on by itself.`}
            </EmptyState>
          </div>
        </Card>
      ) : (
        <div className="beside-grid">
          <Turn
            key={row.item.id}
            {...{ row, outbox, isLocked, unlessLate }}
            attemptId={id}
            allowsPhone={attempt.allowsPhone}
            total={rows.length}
            typingWaitMs={phase === "plenty" ? TYPING_WAIT_MS : 0}
            onJump={jump}
            onLastLook={look}
          />
          <Card title={t`Questions`}>
            <div className="stack tight">
              <Bar share={answeredIn(rows) / rows.length} />
              <p className="muted small">
                {t`${{ answered: answeredIn(rows) }} of ${{ total: rows.length }} answered`}
              </p>
            </div>
            <QuestionGrid cells={rows.map(cellOf)} current={row.position} onJump={jump} />
          </Card>
        </div>
      )}
      <Troubles {...standing} current={row?.position} onJump={jump} />
      {isLooking && !isLocked && (
        <LastLook {...{ attempt, rows, outbox }} onJump={jump} onClose={() => setLooking(false)} />
      )}
      {!isLocked && warning}
      <Preload items={attempt.items} images={keepsPictures ? undefined : attemptImages(id)} />
    </Page>
  );
}

function useNewsOfDeadline(deadline: Attempt["deadline"]) {
  const told = useRef(deadline);
  useEffect(() => {
    if (deadline === told.current) return;
    const isSooner = deadline && (!told.current || Date.parse(deadline) < Date.parse(told.current));
    if (!deadline) toast(t`The time limit is lifted.`);
    else
      toast(
        isSooner
          ? t`Your time is shorter now. It is up at ${{ when: when(deadline) }}.`
          : t`You now have until ${{ when: when(deadline) }}.`,
      );
    told.current = deadline;
  }, [deadline]);
}
