import { t } from "@lingui/core/macro";
import { Trans } from "@lingui/react/macro";
import { useState } from "react";
import { Link, useLocation } from "wouter";
import { toastWithUndo } from "../../../bank/pools/undo.ts";
import { ApiError } from "../../../platform/api/client.ts";
import { queryClient } from "../../../platform/api/queries.ts";
import { ActionButton } from "../../../platform/ui/ActionButton.tsx";
import { Dialog } from "../../../platform/ui/Dialog.tsx";
import { DialogButton } from "../../../platform/ui/DialogButton.tsx";
import { FormDialog } from "../../../platform/ui/FormDialog.tsx";
import { toast, toastFailure } from "../../../platform/ui/Toast.tsx";
import { showsQuestions } from "../appeals.ts";
import { type Evaluation, evaluationAddress, gradingAddress, whenIn } from "../evaluations.ts";
import { type LiveStudent, liveQuery, mayHaveUnsent } from "../live/live.ts";
import { Unsent } from "../live/Unsent.tsx";
import type { SettingsDraft } from "../settings/draft.ts";
import { AllowAppeals, AppealPeriodDialog } from "./AppealPeriod.tsx";
import { CloseDialog } from "./CloseDialog.tsx";
import { move, releaseResults } from "./move.ts";
import { OpenFlagsDialog, openFlagsOf } from "./OpenFlagsDialog.tsx";
import { type UnseenFiles, UnseenFilesNotice, unseenFilesOf } from "./UnseenFiles.tsx";

/** A sentence on what a release or its withdrawal has set off elsewhere. */
export type SequelOf = (evaluationId: number, isReleased: boolean) => Promise<string | undefined>;

interface ReleaseProps {
  evaluation: Evaluation;
  draft: SettingsDraft;
  variant: "primary" | "secondary";
  sequelOf: SequelOf;
}

export function Release({ evaluation, draft, variant, sequelOf }: ReleaseProps) {
  const { id, state, nextOpening } = evaluation;
  const [, navigate] = useLocation();
  const [isHeldUp, setHeldUp] = useState(false);
  const [unsent, setUnsent] = useState<{ students: LiveStudent[]; files: UnseenFiles[]; appealsUntil?: string }>();
  const [flagged, setFlagged] = useState<{ flags: number; appealsUntil?: string }>();

  const told = async (news: string, isReleased: boolean) => [news, await sequelOf(id, isReleased)].join(" ").trim();
  const withdraw = () => move(evaluation, "unrelease").then(() => told(t`The release is withdrawn.`, false));

  async function release(appealsUntil?: string) {
    setHeldUp(false);
    await releaseResults(evaluation, appealsUntil).catch((refusal) => {
      if (refusal instanceof ApiError && refusal.code === "ungraded_answers") navigate(gradingAddress(id));
      setHeldUp(refusal instanceof ApiError && refusal.code === "attempts_open");
      throw refusal;
    });
    toastWithUndo(await told(t`The results are released.`, true), withdraw);
  }

  async function releaseOrAsk(appealsUntil?: string) {
    draft.requireSaved();
    const flags = await openFlagsOf(id);
    if (flags > 0) setFlagged({ flags, appealsUntil });
    else await releaseOnceAllHasArrived(appealsUntil);
  }

  async function releaseOnceAllHasArrived(appealsUntil?: string) {
    const [live, files] = await Promise.all([queryClient.fetchQuery(liveQuery(id)), unseenFilesOf(id)]);
    const students = live.students.filter(mayHaveUnsent);
    if (students.length + files.length > 0) setUnsent({ students, files, appealsUntil });
    else await release(appealsUntil);
  }

  if (state === "closed" && nextOpening) {
    const why = (close: () => void) => (
      <Dialog title={t`A sitting is still to come`} onClose={close}>
        <p>
          <Trans>
            It opens at {{ when: whenIn(evaluation, nextOpening) }}. The results wait until it has ended. You can grade
            meanwhile.
          </Trans>
        </p>
        <p>
          <Trans>
            If nobody will sit it, remove its exception under{" "}
            <Link href={evaluationAddress(id, "settings")} onClick={close}>
              Settings
            </Link>
            .
          </Trans>
        </p>
      </Dialog>
    );
    return <DialogButton dialog={why}>{t`Release results`}</DialogButton>;
  }

  const close = () => setUnsent(undefined);
  const withAppeals = (close: () => void) => (
    <AppealPeriodDialog
      evaluation={evaluation}
      title={t`Release with appeals`}
      action={t`Release`}
      onSubmit={releaseOrAsk}
      onClose={close}
    />
  );
  return (
    <>
      {isHeldUp && (
        <DialogButton variant="danger" dialog={(close) => <CloseDialog evaluation={evaluation} onClose={close} />}>
          {t`End reopened attempts`}
        </DialogButton>
      )}
      {state === "released" && <AllowAppeals evaluation={evaluation} />}
      {state === "closed" && evaluation.hasBegun && showsQuestions(evaluation) && (
        <DialogButton variant="quiet" dialog={withAppeals}>
          {t`Release with appeals`}
        </DialogButton>
      )}
      <ActionButton
        variant={state === "closed" ? variant : "secondary"}
        action={state === "closed" ? () => releaseOrAsk() : () => withdraw().then(toast)}
      >
        {state === "closed" ? t`Release results` : t`Withdraw release`}
      </ActionButton>
      {flagged && (
        <OpenFlagsDialog
          evaluationId={id}
          flags={flagged.flags}
          onRelease={() => releaseOnceAllHasArrived(flagged.appealsUntil).catch(toastFailure)}
          onClose={() => setFlagged(undefined)}
        />
      )}
      {unsent && (
        <FormDialog
          title={
            unsent.students.length > 0 ? t`Release without their answers?` : t`Release without seeing their files?`
          }
          action={t`Release anyway`}
          onSubmit={() => release(unsent.appealsUntil).catch(toastFailure)}
          onClose={close}
        >
          {unsent.students.length > 0 && (
            <>
              <Unsent students={unsent.students} />
              <p>
                <Trans>
                  After the release, such answers no longer count. To let them arrive, reopen those attempts under{" "}
                  <Link href={evaluationAddress(id, "live")} onClick={close}>
                    Live
                  </Link>
                  .
                </Trans>
              </p>
            </>
          )}
          <UnseenFilesNotice answers={unsent.files} />
        </FormDialog>
      )}
    </>
  );
}
