import { onAClock } from "../../../platform/text/time.ts";
import { Button } from "../../../platform/ui/Button.tsx";
import { Countdown } from "../../../platform/ui/Countdown.tsx";
import { Icon } from "../../../platform/ui/Icon.tsx";
import { Notice } from "../../../platform/ui/Notice.tsx";
import { type Answers, isUnsent } from "../answers/Outbox.ts";
import type { Attempt } from "../exam.ts";
import { moment, secondsBetween } from "../words.ts";
import type { Row } from "./rows.ts";

interface StatusBarProps {
  attempt: Attempt;
  rows: Row[];
  answers: Answers;
  onHandIn?(): void;
}

/** What must stay in sight: the time, and whether the answers are safe. */
export function StatusBar({ attempt: { deadline, pausedAt }, rows, answers, onHandIn }: StatusBarProps) {
  const unsent = rows.filter(({ slot }) => isUnsent(slot));
  const isStuck = unsent.some(({ slot }) => answers.isHeld || slot.refusal);
  return (
    <section className="exam-bar cluster" aria-label="Time and saving">
      {deadline && !pausedAt && (
        <>
          <Countdown deadline={deadline} />
          <span className="exam-until muted small">until {moment(deadline)}</span>
        </>
      )}
      {deadline && pausedAt && (
        <div className="countdown" data-tone="neutral">
          <Icon name="clock" />
          {onAClock(secondsBetween(pausedAt, deadline))} left
        </div>
      )}
      <span className="exam-saving small" data-tone={isStuck ? "danger" : unsent.length > 0 ? "neutral" : "success"}>
        <Icon name={isStuck ? "alert" : unsent.length > 0 ? "upload" : "check"} />
        {isStuck ? `${unsent.length} unsaved` : unsent.length > 0 ? "Saving…" : "Saved"}
      </span>
      {onHandIn && (
        <Button small onClick={onHandIn}>
          Hand in…
        </Button>
      )}
    </section>
  );
}

interface TroublesProps {
  rows: Row[];
  answers: Answers;
  /** The position of the question in view. */
  current?: number;
  isTimeUp: boolean;
  isPaused: boolean;
  onJump(position: number): void;
}

export function Troubles({ rows, answers, current, isTimeUp, isPaused, onJump }: TroublesProps) {
  const isHeld = answers.isHeld && rows.some(({ slot }) => isUnsent(slot));
  const troubled = isPaused ? [] : rows.filter(({ slot }) => slot.refusal || slot.setAside.length > 0);
  return (
    <div className="exam-troubles stack" role="status">
      {isTimeUp && <Notice tone="accent">Time is up. Your answers are being handed in.</Notice>}
      {isHeld && (
        <Notice tone="warning">
          {isPaused || isTimeUp
            ? "Some answers are not saved yet. "
            : "The server cannot be reached. Go on answering. "}
          {answers.isKept
            ? "Your answers are kept in this browser, and will be sent as soon as they can."
            : "This browser cannot keep your answers, so leave this page open until they are saved."}
        </Notice>
      )}
      {troubled.map(({ position, slot }) => (
        <Notice key={position} tone="warning">
          <div className="heading-row">
            <p>
              Question {position}{" "}
              {slot.refusal
                ? "could not be saved."
                : "was also answered in another tab or browser. Your other answer is shown below it."}
            </p>
            {position !== current && (
              <Button small onClick={() => onJump(position)}>
                Go to question {position}
              </Button>
            )}
          </div>
        </Notice>
      ))}
    </div>
  );
}
