import { plural, t } from "@lingui/core/macro";
import { useId, useRef } from "react";
import { hasTwoReadings } from "../../../bank/questions/Question.tsx";
import { Hints } from "../../../bank/questions/shared/Hints.tsx";
import type { Schemas } from "../../../platform/api/client.ts";
import { attemptImages } from "../../../platform/text/addresses.ts";
import { Button } from "../../../platform/ui/Button.tsx";
import { Icon } from "../../../platform/ui/Icon.tsx";
import { RetryNotice } from "../../../platform/ui/RetryNotice.tsx";
import type { Outbox } from "../answers/Outbox.ts";
import { costOf } from "../TriesUsed.tsx";
import { hasSomethingToCheck } from "./marks.ts";
import type { Row } from "./rows.ts";
import { useCheck } from "./useCheck.ts";

interface CheckProps {
  attemptId: number;
  row: Row;
  checking: Schemas["Checking"];
  outbox: Outbox;
  isLocked: boolean;
}

function Verdict({ row: { marks }, checking: { last, triesLeft } }: Pick<CheckProps, "row" | "checking">) {
  if (!last || (!marks?.isCurrent && triesLeft > 0)) return null;
  const isWrong = last.right === false;
  const someIsRight = last.inner.some(({ right, inner }) => right || inner.some(({ right }) => right));
  const wrong = someIsRight ? t`Not all of it is right.` : t`That is not right.`;
  const right = last.locked ? t`That is right.` : t`All that can be checked is right.`;
  return (
    <p className="verdict" data-tone={isWrong ? "danger" : "success"}>
      <Icon name={isWrong ? "close" : "check"} />
      {isWrong ? wrong : last.right ? right : t`It is right so far.`}
    </p>
  );
}

function terms({ last, triesLeft, tryCost, tries }: Schemas["Checking"]): string {
  if (last?.right) return costOf(tries);
  const left =
    triesLeft > 0
      ? plural({ count: triesLeft }, { one: "You have # try left.", other: "You have # tries left." })
      : t`You have no tries left, so what was checked is final.`;
  const next =
    triesLeft > 0 && tryCost > 0
      ? plural({ count: tryCost }, { one: "A wrong check costs # point.", other: "A wrong check costs # points." })
      : "";
  const final = triesLeft === 1 ? t`After it, what is wrong cannot be changed.` : "";
  return [left, final, triesLeft > 0 ? next : costOf(tries)].join(" ");
}

/** The button that checks an answer, with what that costs and what it has told. */
export function Check({ attemptId, row, checking, outbox, isLocked }: CheckProps) {
  const { item, payload, marks } = row;
  const termsId = useId();
  const outcome = useRef<HTMLDivElement>(null);
  const control = useRef<HTMLButtonElement>(null);
  // The button may go with this check, and the focus must not go with it.
  const check = useCheck(attemptId, item.id, outbox, () => {
    if (document.activeElement === (control.current ?? document.body)) outcome.current?.focus({ preventScroll: true });
  });
  const isAmbiguous = hasTwoReadings(item, payload);
  const isReady = hasSomethingToCheck(item, payload) && !marks?.isCurrent && !isAmbiguous;
  return (
    <div className="exam-check stack">
      <div className="exam-check-row">
        {checking.triesLeft > 0 && !checking.last?.right && (
          <Button
            ref={control}
            aria-describedby={termsId}
            disabled={isLocked}
            busy={check.isBusy || !(isReady || check.isRetrying)}
            onClick={() => check.start(payload)}
          >
            {t`Check`}
          </Button>
        )}
        <div ref={outcome} tabIndex={-1} role="status">
          <Verdict row={row} checking={checking} />
          <p id={termsId} className="muted small">
            {isAmbiguous && checking.triesLeft > 0
              ? t`Say which number you mean before you check it.`
              : terms(checking)}
          </p>
        </div>
      </div>
      {(check.isRetrying || !marks?.isCurrent) && (
        <RetryNotice of={check}>{t`The check is being tried again. It counts only once.`}</RetryNotice>
      )}
      <Hints hints={checking.last?.hints ?? []} format={item.format} images={attemptImages(attemptId)} />
    </div>
  );
}
