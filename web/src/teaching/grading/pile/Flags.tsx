import { plural, t } from "@lingui/core/macro";
import { useEffect, useRef, useState } from "react";
import { Link } from "wouter";
import { partLabel } from "../../../bank/questions/shared/letter.ts";
import { api, reply } from "../../../platform/api/client.ts";
import { ActionButton } from "../../../platform/ui/ActionButton.tsx";
import { Button } from "../../../platform/ui/Button.tsx";
import { Card } from "../../../platform/ui/Card.tsx";
import { DialogButton } from "../../../platform/ui/DialogButton.tsx";
import { TextField } from "../../../platform/ui/Field.tsx";
import { FormDialog } from "../../../platform/ui/FormDialog.tsx";
import { List, Row } from "../../../platform/ui/List.tsx";
import { Notice } from "../../../platform/ui/Notice.tsx";
import { toast } from "../../../platform/ui/Toast.tsx";
import { gradingAddress } from "../../evaluations/evaluations.ts";
import { refreshGrades } from "../grading.ts";
import { type Flag, type Overview, type Question, type Spot, spotOf } from "./marking.ts";

/** No comment and no criterion is called up by it. */
const FLAG_KEY = "!";

interface FlagButtonProps {
  question: Question;
  spot: Spot;
  isFlagged: boolean;
  hasDraft: boolean;
  onFlagged(): void;
}

export function FlagButton({ question, spot, isFlagged, hasDraft, onFlagged }: FlagButtonProps) {
  // The answer in view may change behind the dialog, when an earlier save meets a conflict.
  const [asked, setAsked] = useState<Pick<FlagButtonProps, "spot" | "onFlagged">>();
  const isSent = useRef(false);
  const ask = () => (isFlagged ? toast(t`This answer is flagged already.`) : setAsked({ spot, onFlagged }));

  useEffect(() => {
    function onKey(event: KeyboardEvent) {
      const target = event.target instanceof Element ? event.target : undefined;
      if (event.key !== FLAG_KEY || !target?.closest(".pile") || target.closest("textarea, dialog")) return;
      event.preventDefault();
      ask();
    }
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  });

  async function raise(spot: Spot, note: string) {
    const body = { ...spotOf(spot), note };
    await reply(api.POST("/app/api/evaluations/{id}/marking/{itemId}/flags", { params: { path: question }, body }));
    isSent.current = true;
    toast(t`The answer is flagged`);
  }

  /** The next answer can take the focus only once the dialog has gone. */
  function close() {
    setAsked(undefined);
    if (isSent.current) asked?.onFlagged();
    isSent.current = false;
  }

  return (
    <>
      <Button small variant="quiet" icon="flag" aria-keyshortcuts={FLAG_KEY} onClick={ask}>
        {t({ message: "Flag", context: "an answer, for an owner" })}{" "}
        <kbd className="key-hints flag-key" aria-hidden>
          {FLAG_KEY}
        </kbd>
      </Button>
      {asked && (
        <FormDialog
          title={t`Flag this answer`}
          action={t`Flag it`}
          onSubmit={(fields) => raise(asked.spot, fields.text("note"))}
          onClose={close}
        >
          <TextField
            name="note"
            label={t`Note for the owner`}
            hint={t`The student does not see it. Nobody is handed this answer until the flag is settled.`}
            dir="auto"
            autoComplete="off"
            required
          />
          {hasDraft && (
            <Notice tone="warning">
              {t`Your grade for this answer is not saved, and a flag does not save it. To give it too, cancel, save it, and come back with Previous.`}
            </Notice>
          )}
        </FormDialog>
      )}
    </>
  );
}

interface ActionProps {
  evaluationId: number;
  flag: Flag;
  onChanged?(): void;
}

function SettleButton({ evaluationId: id, flag, onChanged }: ActionProps) {
  async function settle(text: string) {
    const params = { path: { id, flagId: flag.id } };
    await reply(api.POST("/app/api/evaluations/{id}/marking/flags/{flagId}/settle", { params, body: { reply: text } }));
    toast(t`The flag is settled`);
    onChanged?.();
    await refreshGrades(id);
  }
  const dialog = (close: () => void) => (
    <FormDialog
      title={t`Settle this flag`}
      action={t`Settle it`}
      onSubmit={(fields) => settle(fields.text("reply"))}
      onClose={close}
    >
      <p className="remark as-typed">{flag.note}</p>
      <TextField
        name="reply"
        label={t`Reply, if any`}
        hint={t`If the answer has no points yet, it goes back to the graders with your reply.`}
        dir="auto"
        autoComplete="off"
      />
    </FormDialog>
  );
  return (
    <DialogButton small dialog={dialog}>
      {t`Settle`}
    </DialogButton>
  );
}

function WithdrawButton({ evaluationId: id, flag, onChanged }: ActionProps) {
  async function withdraw() {
    const params = { path: { id, flagId: flag.id } };
    await reply(api.DELETE("/app/api/evaluations/{id}/marking/flags/{flagId}", { params }));
    onChanged?.();
    await refreshGrades(id);
  }
  return (
    <ActionButton small action={withdraw}>
      {t`Withdraw the flag`}
    </ActionButton>
  );
}

function headingOf({ part: position, isOwn, raisedBy: name, isSettled }: Flag): string {
  if (position === null) {
    if (isSettled) return t`A flag on this answer is settled.`;
    if (isOwn) return t`You flagged this answer.`;
    return name ? t`${name} flagged this answer.` : t`A colleague flagged this answer.`;
  }
  const part = partLabel(position);
  if (isSettled) return t`A flag on part ${part} is settled.`;
  if (isOwn) return t`You flagged part ${part}.`;
  return name ? t`${name} flagged part ${part}.` : t`A colleague flagged part ${part}.`;
}

/** Under the answer that they are on. */
export function AnswerFlags({
  flags,
  isOwner,
  ...props
}: Omit<ActionProps, "flag"> & { flags: Flag[]; isOwner: boolean }) {
  return flags.map((flag) => (
    <Notice key={flag.id} tone={flag.isSettled ? "neutral" : "warning"}>
      <div className="heading-row">
        <div className="stack tight">
          <strong>{headingOf(flag)}</strong>
          <p className="as-typed" dir="auto">
            {flag.note}
          </p>
          {flag.reply && (
            <p className="as-typed">
              {t`The owner’s reply:`} <bdi>{flag.reply}</bdi>
            </p>
          )}
        </div>
        {!flag.isSettled &&
          (isOwner ? <SettleButton flag={flag} {...props} /> : flag.isOwn && <WithdrawButton flag={flag} {...props} />)}
      </div>
    </Notice>
  ));
}

interface OpenFlagsProps {
  evaluationId: number;
  overview: Overview;
  numberOf(questionId: number): number;
}

export function OpenFlags({ evaluationId, overview: { flags, role }, numberOf }: OpenFlagsProps) {
  if (flags.length === 0) return null;
  const addressOf = ({ questionId, attemptId, part }: Flag) =>
    `${gradingAddress(evaluationId, questionId)}&answer=${attemptId}${part === null ? "" : `&part=${part}`}`;
  return (
    <Card
      title={plural({ count: flags.length }, { one: "# flagged answer", other: "# flagged answers" })}
      description={t`An owner grades each of them, or replies, and settles its flag.`}
    >
      <List>
        {flags.map((flag) => (
          <Row
            key={flag.id}
            title={
              <Link href={addressOf(flag)} dir="auto">
                {flag.note}
              </Link>
            }
            actions={role === "owner" && <SettleButton evaluationId={evaluationId} flag={flag} />}
          >
            <span>
              {flag.part === null
                ? t`Question ${{ number: numberOf(flag.questionId) }}`
                : t`Question ${{ number: numberOf(flag.questionId) }}, part ${{ part: partLabel(flag.part) }}`}
            </span>
            <span>{flag.raisedBy ? t`Flagged by ${{ name: flag.raisedBy }}` : t`Flagged by a colleague`}</span>
          </Row>
        ))}
      </List>
    </Card>
  );
}
