import { t } from "@lingui/core/macro";
import { useLayoutEffect, useMemo, useRef } from "react";
import { Button } from "../../platform/ui/Button.tsx";
import { Disclosure } from "../../platform/ui/Disclosure.tsx";
import { Icon } from "../../platform/ui/Icon.tsx";
import { Comparison } from "./Comparison.tsx";
import { Snapshot } from "./Snapshot.tsx";
import { type Question, type Writing, workOf } from "./work.ts";

interface ConflictProps {
  theirs: Question;
  mine: Writing;
  onKeepMine(): void;
  onTakeTheirs(): void;
}

export function Conflict({ theirs, mine, onKeepMine, onTakeTheirs }: ConflictProps) {
  const heading = useRef<HTMLHeadingElement>(null);
  const writing = useMemo(() => workOf(theirs), [theirs]);

  // Each refused save brings their question anew, and must bring this into view again.
  useLayoutEffect(() => theirs && heading.current?.focus(), [theirs]);

  return (
    <section className="conflict card stack" aria-label={t`Edit conflict`}>
      <div className="stack tight">
        <h2 ref={heading} tabIndex={-1}>
          <Icon name="alert" tone="warning" /> {t`Someone else has changed this question`}
        </h2>
        <p className="small">
          {t`Your text is still below, and is not saved yet.`}{" "}
          {theirs.draft
            ? t`Theirs is a draft, which yours would replace.`
            : t`Theirs is version ${{ version: theirs.version }}, and stays in the history whichever you choose.`}
        </p>
      </div>
      <Disclosure summary={t`Show theirs`}>
        <Snapshot writing={writing} poolId={theirs.poolId} />
      </Disclosure>
      <Disclosure summary={t`Show what yours would change`}>
        <Comparison before={writing} after={mine} />
      </Disclosure>
      <div className="cluster">
        <Button onClick={onKeepMine}>{t`Keep mine`}</Button>
        <Button onClick={onTakeTheirs}>{t`Take theirs`}</Button>
      </div>
    </section>
  );
}
