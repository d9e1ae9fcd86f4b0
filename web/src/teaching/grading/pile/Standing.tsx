import { t } from "@lingui/core/macro";
import type { ReactNode } from "react";
import { partLabel } from "../../../bank/questions/shared/letter.ts";
import { Bar } from "../../../platform/charts/Bar.tsx";
import { number } from "../../../platform/language/format.ts";
import { Button } from "../../../platform/ui/Button.tsx";
import { Card } from "../../../platform/ui/Card.tsx";
import { EmptyState } from "../../../platform/ui/EmptyState.tsx";
import { Loading } from "../../../platform/ui/Loaded.tsx";
import { Notice } from "../../../platform/ui/Notice.tsx";
import { isSame, spotOf } from "./marking.ts";
import type { DeskState } from "./useDesk.ts";

export function NoAnswer({ desk: { standing, line, isStaff, firstWaiting } }: { desk: DeskState }) {
  const { at, news, error, isAwaiting } = standing;
  if (!isAwaiting) {
    return (
      <Notice>
        <div className="heading-row">
          <p>{t`That attempt has been reopened.`}</p>
          <Button small onClick={() => line.goOn() || line.retrace(-1)}>
            {t`Go to another answer`}
          </Button>
        </div>
      </Notice>
    );
  }
  if (error) return <p className="muted">{t`The next answer has not come yet.`}</p>;
  if (at || !news) return <Loading />;
  return (
    <>
      <EmptyState icon="check" title={t`No answer is free`}>
        {t`If one comes free, it shows here.`}
      </EmptyState>
      {isStaff && firstWaiting && (
        <Button variant="quiet" onClick={() => line.browse(firstWaiting)}>
          {t`Look at one anyway`}
        </Button>
      )}
    </>
  );
}

/** They stand under the form, where they move nothing that is being read or pressed. */
export function Troubles({ desk: { standing, current, unsaved, line, positionOf } }: { desk: DeskState }) {
  const { news, error } = standing;
  return (
    <>
      {news?.taken.some((spot) => isSame(spotOf(spot), current)) && (
        <div role="status">
          <Notice tone="warning">{t`A colleague has this answer, and may be grading it now.`}</Notice>
        </div>
      )}
      {error && (
        <div role="status">
          <Notice tone="warning">{error.message}</Notice>
        </div>
      )}
      {unsaved.map((other) => (
        <Notice key={`${other.attemptId} ${other.part}`} tone="warning">
          <div className="heading-row">
            <p>
              {other.part === null
                ? t`Your points for answer ${{ position: positionOf(other) + 1 }} are not saved.`
                : t`Your points for part ${{ part: partLabel(other.part) }} of answer ${{ position: positionOf(other) + 1 }} are not saved.`}
            </p>
            <Button small onClick={() => line.show(other)}>
              {t`Go to it`}
            </Button>
          </div>
        </Notice>
      ))}
    </>
  );
}

function progressOf(all: number, ungraded: number): string {
  const [graded, total, left] = [number(all - ungraded), number(all), number(ungraded)];
  return ungraded > 0 ? t`${graded} of ${total} graded, ${left} left` : t`${graded} of ${total} graded`;
}

interface WhatIsLeftProps {
  desk: DeskState;
  total: number;
  isTeam: boolean;
  onward: ReactNode;
}

export function WhatIsLeft({ desk, total, isTeam, onward }: WhatIsLeftProps) {
  const { standing, answers, current, unsaved, isStaff, line } = desk;
  const { news, ahead, holdsIt, isAwaiting, isBrowsing } = standing;
  const [first] = answers;
  if (!news || desk.isByKey) return null;
  const [all, hasMore] = [Math.max(total, answers.length, news.ungraded), news.free > 0 || ahead.length > 0];
  const isDone = !hasMore && news.held.length === 0 && unsaved.length === 0;
  return (
    <Card>
      <div className="stack tight">
        <p className="small" role="status">
          {progressOf(all, news.ungraded)}
        </p>
        <Bar share={all > 0 ? 1 - news.ungraded / all : 1} />
        {isDone && news.withOthers > 0 && (
          <p className="muted small">
            {t`The rest are held by others, or flagged. What someone leaves comes free within two minutes.`}
          </p>
        )}
        {isDone && news.ungraded > 0 && news.withOthers === 0 && (
          <p className="muted small">{t`The rest are flagged for an owner.`}</p>
        )}
      </div>
      {isDone && onward}
      {hasMore && (isBrowsing || (!holdsIt && !isAwaiting)) && (
        <Button onClick={() => line.goOn()}>{t`Go to one that waits`}</Button>
      )}
      {isStaff && isTeam && !isBrowsing && first && current && (
        <Button variant="quiet" small onClick={() => line.browse({ attemptId: first.attemptId, part: current.part })}>
          {t`Look through all answers`}
        </Button>
      )}
    </Card>
  );
}
