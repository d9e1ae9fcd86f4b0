import { plural, t } from "@lingui/core/macro";
import { onAClock } from "../../../platform/text/time.ts";
import { Button } from "../../../platform/ui/Button.tsx";
import { Countdown } from "../../../platform/ui/Countdown.tsx";
import { Icon } from "../../../platform/ui/Icon.tsx";
import { type Answers, isUnsent } from "../answers/Outbox.ts";
import type { Attempt } from "../exam.ts";
import { standingsIn } from "../files/standing.ts";
import { useFiles } from "../files/useFiles.ts";
import { secondsBetween, when } from "../words.ts";
import type { Row } from "./rows.ts";

interface StatusBarProps {
  attempt: Attempt;
  rows: Row[];
  answers: Answers;
  /** A few words on what is amiss. Their line is always kept free, so that they move nothing. */
  gist: string | undefined;
  onHandIn?(): void;
}

/** What must stay in sight: the time, and whether the answers are safe. */
export function StatusBar({ attempt: { deadline, pausedAt }, rows, answers, gist, onHandIn }: StatusBarProps) {
  const files = useFiles();
  const filesLeft = ({ payload }: Row) => standingsIn(files, payload).filter((standing) => standing !== "arrived");
  const unsent = rows.filter((row) => isUnsent(row.slot) || filesLeft(row).length > 0);
  const isStuck =
    unsent.some(({ slot }) => isUnsent(slot) && (answers.isHeld || slot.refusal)) ||
    unsent.flatMap(filesLeft).some((standing) => standing !== "sending" && standing !== "unknown");
  const unsaved = plural({ count: unsent.length }, { one: "# unsaved", other: "# unsaved" });
  const isSaving = unsent.length > 0 || files.preparing > 0;
  return (
    <section className="exam-bar" aria-label={t`Time and saving`}>
      {deadline && !pausedAt && (
        <>
          <Countdown deadline={deadline} />
          <span className="exam-until muted small">{t`until ${{ when: when(deadline) }}`}</span>
        </>
      )}
      {deadline && pausedAt && (
        <div className="countdown" data-tone="neutral">
          <Icon name="clock" />
          {t`${{ time: onAClock(secondsBetween(pausedAt, deadline)) }} left`}
        </div>
      )}
      <span className="exam-saving small" data-tone={isStuck ? "danger" : isSaving ? "neutral" : "success"}>
        <Icon name={isStuck ? "alert" : isSaving ? "upload" : "check"} />
        {isStuck ? unsaved : isSaving ? t({ message: "Saving…", context: "exam bar, very little room" }) : t`Saved`}
      </span>
      {onHandIn && (
        <Button small onClick={onHandIn}>
          {t`Hand in…`}
        </Button>
      )}
      <p className="exam-gist" aria-hidden>
        {gist}
      </p>
    </section>
  );
}
