import { t } from "@lingui/core/macro";
import { useEffect, useRef } from "react";
import { Hints } from "../../../bank/questions/shared/Hints.tsx";
import type { TextSettings } from "../../../bank/questions/shared/Text.tsx";
import { useKeys } from "../../../platform/keys/useKeys.ts";
import { Button } from "../../../platform/ui/Button.tsx";
import { leaveFocus } from "./ItemHeading.tsx";

/** A new hint is scrolled to, since on a phone its button stays at the foot of a long question. */
export function TakenHints(props: TextSettings & { hints: string[] }) {
  const { length } = props.hints;
  const [note, known] = [useRef<HTMLParagraphElement>(null), useRef(length)];
  useEffect(() => {
    if (length > known.current) note.current?.scrollIntoView({ block: "nearest" });
    known.current = length;
  });
  return (
    <>
      <Hints {...props} />
      {length > 0 && (
        <p ref={note} className="muted small">
          {t`A right answer still scores. With a hint, the question comes back sooner.`}
        </p>
      )}
    </>
  );
}

interface HintButtonProps {
  taken: number;
  left: number;
  busy?: boolean;
  onTake(): void;
}

/** It stays after the last hint, so that it keeps the focus and no other button takes its place. */
export function HintButton({ taken, left, busy, onTake }: HintButtonProps) {
  const isIdle = busy || left === 0;
  useKeys({ "!": !isIdle && onTake });
  if (taken + left === 0) return null;
  return (
    <Button variant="quiet" aria-keyshortcuts="!" busy={isIdle} onMouseDown={leaveFocus} onClick={onTake}>
      {t`Hint (${left})`}
    </Button>
  );
}
