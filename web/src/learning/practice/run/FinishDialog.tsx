import { plural, t } from "@lingui/core/macro";
import { useMutation } from "@tanstack/react-query";
import { useLayoutEffect, useRef } from "react";
import { useLocation } from "wouter";
import { hasTwoReadings } from "../../../bank/questions/Question.tsx";
import { api, byId, reply } from "../../../platform/api/client.ts";
import { queryClient } from "../../../platform/api/queries.ts";
import { useRetried } from "../../../platform/api/useRetried.ts";
import { andList } from "../../../platform/language/format.ts";
import { Button } from "../../../platform/ui/Button.tsx";
import { Dialog, DialogActions } from "../../../platform/ui/Dialog.tsx";
import { Notice } from "../../../platform/ui/Notice.tsx";
import { RetryNotice } from "../../../platform/ui/RetryNotice.tsx";
import { practiceAddress } from "../practice.ts";
import { finish, isBegun, itemQuery, type Run } from "./run.ts";
import { Unsaved } from "./Unsaved.tsx";
import type { Drafts } from "./useDrafts.ts";

const begunIn = ({ grid, feedback }: Run) =>
  grid.filter((cell) => isBegun(feedback, cell)).map(({ position }) => String(position));

function consequence(run: Run): string {
  const { total, answered, feedback, deadline, toRepeat } = run;
  if (answered === 0) return t`You have answered nothing yet, so there is no score to record.`;
  if (answered === total && toRepeat > 0)
    return plural(
      { count: toRepeat },
      { one: "You have yet to get # missed question right.", other: "You have yet to get # missed questions right." },
    );
  if (answered === total && begunIn(run).length > 0) return t`A part with no answer earns nothing.`;
  if (answered === total) return t`You have answered every question.`;
  const count = total - answered;
  return feedback === "each" && !deadline
    ? plural(count, {
        one: "The score leaves out the # unanswered question.",
        other: "The score leaves out the # unanswered questions.",
      })
    : plural(count, {
        one: "The # unanswered question will count as wrong.",
        other: "The # unanswered questions will count as wrong.",
      });
}

function aboutBegun(positions: string[]): string {
  const numbers = andList(positions);
  return plural(
    { count: positions.length },
    {
      one: `Some parts have no answer in question ${numbers}.`,
      other: `Some parts have no answer in questions ${numbers}.`,
    },
  );
}

function aboutUnsettled(positions: string[]): string {
  const numbers = andList(positions);
  return plural(
    { count: positions.length },
    {
      one: `A number can be read in two ways. Say which you mean in question ${numbers}.`,
      other: `A number can be read in two ways. Say which you mean in questions ${numbers}.`,
    },
  );
}

interface FinishDialogProps {
  run: Run;
  drafts: Drafts;
  onFinished(): void;
  onClose(): void;
}

export function FinishDialog({ run, drafts, onFinished, onClose }: FinishDialogProps) {
  const [, navigate] = useLocation();
  const finishing = useRetried(() => finish(run.id), onFinished);
  const discarding = useMutation({
    mutationFn: () => reply(api.DELETE("/app/api/runs/{id}", byId(run.id))),
    onSuccess: () => navigate(practiceAddress(run.poolId), { replace: true }),
  });
  // An answer that is still on its way would come too late.
  const { isSaving } = drafts;

  // The browser would start on the first button, and Enter would then throw the run away.
  const safest = useRef<HTMLButtonElement>(null);
  useLayoutEffect(() => safest.current?.focus(), []);
  const unsettled = run.grid.flatMap(({ position }) => {
    const item = run.feedback === "end" && queryClient.getQueryData(itemQuery(run.id, position).queryKey);
    return item && hasTwoReadings(item.shown, drafts.drafts[position] ?? item.answer) ? [String(position)] : [];
  });
  const begun = begunIn(run);
  const isComplete = run.answered === run.total && run.toRepeat === 0 && unsettled.length + begun.length === 0;
  return (
    <Dialog title={t`Finish this run?`} onClose={onClose}>
      <p>{isSaving ? t`Saving your answers…` : consequence(run)}</p>
      {begun.length > 0 && <Notice tone="warning">{aboutBegun(begun)}</Notice>}
      {unsettled.length > 0 && <Notice tone="warning">{aboutUnsettled(unsettled)}</Notice>}
      <DialogActions>
        <Button variant="danger" busy={discarding.isPending} onClick={() => discarding.mutate()}>
          {t`Discard the run`}
        </Button>
        <Button ref={isComplete ? undefined : safest} onClick={onClose}>
          {t`Keep going`}
        </Button>
        {(run.answered > 0 || isSaving) && (
          <Button
            ref={isComplete ? safest : undefined}
            variant="primary"
            busy={isSaving || finishing.isBusy}
            onClick={() => finishing.start()}
          >
            {t`Finish`}
          </Button>
        )}
      </DialogActions>
      <div role="status" className="stack finish-troubles">
        <Unsaved drafts={drafts} />
      </div>
      <RetryNotice of={finishing}>{t`Finishing is being tried again.`}</RetryNotice>
      {discarding.error && <Notice tone="danger">{discarding.error.message}</Notice>}
    </Dialog>
  );
}
