import { plural, t } from "@lingui/core/macro";
import { useLayoutEffect, useRef } from "react";
import { AttachmentsContext } from "../../../bank/questions/files/AttachFiles.tsx";
import type { Answer } from "../../../bank/questions/kind.ts";
import { QuestionPlayer, QuestionReview } from "../../../bank/questions/Question.tsx";
import { attemptImages } from "../../../platform/text/addresses.ts";
import { Badge } from "../../../platform/ui/Badge.tsx";
import { Button } from "../../../platform/ui/Button.tsx";
import { Card } from "../../../platform/ui/Card.tsx";
import { toast } from "../../../platform/ui/Toast.tsx";
import type { Outbox } from "../answers/Outbox.ts";
import { type Change, changed, discarded, fingerprint, type Payload, swapped } from "../answers/slot.ts";
import { Attachments } from "../files/Attachments.tsx";
import { AskedContext } from "../files/editing.ts";
import { Check } from "./Check.tsx";
import type { Row } from "./rows.ts";

interface TurnProps {
  attemptId: number;
  row: Row;
  total: number;
  outbox: Outbox;
  isLocked: boolean;
  allowsPhone: boolean;
  typingWaitMs: number;
  /** Makes a change to the answer, once the student knows what a late one costs. */
  unlessLate(change: () => void): void;
  onJump(position: number): void;
  onLastLook?(): void;
}

/** Text pasted from a PDF can hold a NUL or half a character, which nobody can see and the server refuses. */
const cleaned = (answer: Answer): Answer =>
  JSON.parse(JSON.stringify(answer), (_, value) =>
    typeof value === "string" ? value.replaceAll("\0", "").replace(/\p{Surrogate}/gu, "\uFFFD") : value,
  );

export function Turn(props: TurnProps) {
  const { attemptId, row, total, outbox, isLocked, allowsPhone, typingWaitMs, unlessLate, onJump, onLastLook } = props;
  const { position, item, slot, payload, flagged, marks } = row;
  const heading = useRef<HTMLHeadingElement>(null);
  const question = { shown: item, format: item.format, images: attemptImages(attemptId) };
  useLayoutEffect(() => heading.current?.focus(), []);

  const edit = (change: Change, waitMs = 0) => outbox.edit(item.id, (slot, now) => changed(slot, change, now), waitMs);
  const write = (answer: Answer) =>
    edit({ payload: cleaned(answer) }, "text" in answer || "values" in answer || "parts" in answer ? typingWaitMs : 0);

  function swap(other: Payload) {
    outbox.edit(item.id, (slot, now) => swapped(slot, other, now));
    heading.current?.focus();
  }

  function discard(other: Payload) {
    outbox.edit(item.id, (slot) => discarded(slot, other));
    heading.current?.focus();
    toast(t`The other answer is discarded.`, () =>
      outbox.edit(item.id, (slot) => ({ ...slot, setAside: [...slot.setAside, other] })),
    );
  }

  return (
    <div className="stack">
      <Card>
        <div className="exam-heading cluster">
          <h2 ref={heading} tabIndex={-1}>
            {t`Question ${{ number: position }} of ${total}`}
          </h2>
          <Badge>{plural({ count: item.worth }, { one: "# point", other: "# points" })}</Badge>
          {item.bonus && <Badge tone="accent">{t`Bonus`}</Badge>}
          <Button
            variant="quiet"
            small
            icon="flag"
            aria-pressed={flagged}
            disabled={isLocked}
            onClick={() => edit({ flagged: !flagged })}
          >
            {t`Flag`}
          </Button>
        </div>
        <AskedContext value={{ itemId: item.id, outbox, allowsPhone, unlessLate }}>
          <AttachmentsContext value={Attachments}>
            <QuestionPlayer
              {...question}
              value={payload}
              onChange={(answer) => unlessLate(() => write(answer))}
              disabled={isLocked}
              checked={marks}
              points={item.worth}
            />
          </AttachmentsContext>
        </AskedContext>
        {item.checking && <Check {...{ attemptId, row, outbox, isLocked }} checking={item.checking} />}
        <div className="turn-actions cluster">
          {position > 1 && (
            <Button repeats="always" onClick={() => onJump(position - 1)}>
              {t`Previous`}
            </Button>
          )}
          {position < total ? (
            <Button variant="primary" repeats="always" onClick={() => onJump(position + 1)}>
              {t`Next`}
            </Button>
          ) : (
            onLastLook && (
              <Button variant="primary" onClick={onLastLook}>
                {t`Take a last look`}
              </Button>
            )
          )}
        </div>
      </Card>
      {slot.setAside.map((other, index) => (
        <Card
          key={fingerprint(other)}
          title={index === 0 ? t`Your other answer` : t`Your other answer (${{ number: index + 1 }})`}
          description={t`The one above counts. This one is only kept in this browser.`}
        >
          <QuestionReview {...question} answer={other} />
          <div className="cluster">
            <Button small disabled={isLocked || marks?.locked} onClick={() => unlessLate(() => swap(other))}>
              {t`Use this one instead`}
            </Button>
            <Button small variant="quiet" onClick={() => discard(other)}>
              {t`Discard it`}
            </Button>
          </div>
        </Card>
      ))}
    </div>
  );
}
