import { t } from "@lingui/core/macro";
import { Trans } from "@lingui/react/macro";
import { useEffect, useRef, useState } from "react";
import { useMe } from "../../identity/account/session.ts";
import { api, byId, reply } from "../../platform/api/client.ts";
import { refresh } from "../../platform/api/queries.ts";
import { Button } from "../../platform/ui/Button.tsx";
import { TextArea } from "../../platform/ui/Field.tsx";
import { FormDialog } from "../../platform/ui/FormDialog.tsx";
import { toast } from "../../platform/ui/Toast.tsx";
import { useStored } from "../../platform/ui/useStored.ts";
import { refreshStudent } from "../exam/exam.ts";
import { when } from "../exam/words.ts";
import type { AttemptReview, Reviewed } from "../grading/grading.ts";
import { Thread } from "./Thread.tsx";

interface OwnAppealProps {
  review: AttemptReview;
  item: Reviewed;
}

/** Under a question in a student's review: their appeal, or the way to make one. */
export function OwnAppeal({ review, item }: OwnAppealProps) {
  const { attemptId, id: itemId } = item;
  const number = review.items.indexOf(item) + 1;
  const appeal = review.appeals.find((appeal) => appeal.itemId === itemId);
  const [isWriting, setWriting] = useState(false);
  // Escape closes the dialog, and must not lose a long reason.
  const [reason, setReason] = useStored("sessionStorage", `appeal ${useMe().id} ${attemptId} ${itemId}`, "");

  // The button that opened the dialog goes away with it.
  const thread = useRef<HTMLDivElement>(null);
  const hasSent = useRef(false);
  useEffect(() => {
    if (!appeal || !hasSent.current) return;
    hasSent.current = false;
    thread.current?.focus();
  }, [appeal]);

  async function send() {
    await reply(api.POST("/app/api/attempts/{id}/appeals", { ...byId(attemptId), body: { itemId, reason } }));
    hasSent.current = true;
    refreshStudent();
    await refresh(["review", attemptId]);
    setReason(() => "");
    toast(t`Your appeal is sent`);
  }

  if (appeal) {
    return (
      <div ref={thread} tabIndex={-1} className="stack">
        <Thread appeal={appeal} caption={t`Your appeal`} />
      </div>
    );
  }
  const until = review.appealsUntil;
  if (item.neutralised || (!until && !isWriting)) return null;
  return (
    <div className="cluster">
      <Button small onClick={() => setWriting(true)}>
        <Trans>
          Appeal<span className="visually-hidden"> question {number}</span>
        </Trans>
      </Button>
      {isWriting && (
        <FormDialog
          title={t`Appeal question ${number}`}
          action={t`Send appeal`}
          onSubmit={send}
          onClose={() => setWriting(false)}
        >
          <p>
            {t`You can appeal this question once, and cannot change or take back what you send. Your teacher may raise the points, leave them or lower them.`}
          </p>
          {review.countingInstead && <p>{t`This attempt is not the one that counts for your grade now.`}</p>}
          <TextArea
            label={
              item.parts.length > 0
                ? t`Which part should have other points, and why?`
                : t`Why should it have other points?`
            }
            name="reason"
            hint={until && t`Appeals close ${{ when: when(until) }}.`}
            dir="auto"
            rows={6}
            required
            value={reason}
            onChange={({ target }) => setReason(() => target.value)}
          />
        </FormDialog>
      )}
    </div>
  );
}
