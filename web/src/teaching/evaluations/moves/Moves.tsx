import { t } from "@lingui/core/macro";
import { useLocation, useParams } from "wouter";
import { api, byId, reply } from "../../../platform/api/client.ts";
import { ActionButton } from "../../../platform/ui/ActionButton.tsx";
import { DialogButton } from "../../../platform/ui/DialogButton.tsx";
import { FormDialog } from "../../../platform/ui/FormDialog.tsx";
import { isOwner } from "../../courses/courses.ts";
import { attemptAddress } from "../../exam/exam.ts";
import { CopyDialog } from "../CopyDialog.tsx";
import { evaluationAddress, type InCourse, isTemplate, itemSaves, opensLater, whenIn } from "../evaluations.ts";
import type { SettingsDraft } from "../settings/draft.ts";
import { BackToDraft } from "./BackToDraft.tsx";
import { CloseDialog } from "./CloseDialog.tsx";
import { move } from "./move.ts";
import { Release, type SequelOf } from "./Release.tsx";

const LABELS: Record<InCourse["evaluation"]["mode"], { schedule: string; start: string; close: string }> = {
  exam: { schedule: t`Schedule exam`, start: t`Start exam`, close: t`Close exam` },
  exercise: { schedule: t`Schedule exercise`, start: t`Start exercise`, close: t`Close exercise` },
};

/** The buttons that take an evaluation through its life. */
export function Moves({
  course,
  evaluation,
  draft,
  sequelOf,
}: InCourse & { draft: SettingsDraft; sequelOf: SequelOf }) {
  const { id, state, mode, maximum, opensAt } = evaluation;
  const [, navigate] = useLocation();
  const { section } = useParams();
  // Saving and grading have a main button of their own.
  const variant = draft.isChanged || section === "grading" ? "secondary" : "primary";

  async function rehearse() {
    draft.requireSaved();
    await itemSaves.get(id);
    navigate(attemptAddress((await reply(api.POST("/app/api/evaluations/{id}/rehearsal", byId(id)))).id));
  }

  async function start(to: "scheduled" | "running") {
    draft.requireSaved();
    await move(evaluation, "start", to);
    navigate(evaluationAddress(id, "live"));
  }

  if (state === "running" || state === "paused") {
    const isPaused = state === "paused";
    return (
      <div className="cluster">
        <ActionButton
          variant={isPaused ? variant : "secondary"}
          icon={isPaused ? "play" : "pause"}
          action={() => move(evaluation, isPaused ? "resume" : "pause")}
        >
          {isPaused ? t`Resume` : t`Pause`}
        </ActionButton>
        <DialogButton variant="danger" dialog={(close) => <CloseDialog evaluation={evaluation} onClose={close} />}>
          {evaluation.nextOpening ? t`Close this sitting` : LABELS[mode].close}
        </DialogButton>
      </div>
    );
  }
  if (state === "closed" || state === "released") {
    return (
      <div className="cluster">
        {state === "closed" && !evaluation.hasBegun && <BackToDraft evaluation={evaluation} />}
        {isOwner(evaluation) && <Release {...{ evaluation, draft, variant, sequelOf }} />}
      </div>
    );
  }
  if (maximum === 0) return null;

  const startEarly = (close: () => void) => (
    <FormDialog title={t`Open it now?`} action={t`Open now`} onSubmit={() => start("running")} onClose={close}>
      <p>
        {opensAt && t`It is scheduled to open at ${{ when: whenIn(evaluation, opensAt) }}.`}{" "}
        {t`This lets the students begin at once.`}
      </p>
      <p>{t`Once one of them has begun, it cannot go back to a draft.`}</p>
    </FormDialog>
  );
  const schedules = opensLater(evaluation);
  return (
    <div className="cluster">
      {state === "scheduled" && <BackToDraft evaluation={evaluation} />}
      <ActionButton action={rehearse}>{t`Rehearse`}</ActionButton>
      {isTemplate(evaluation) ? (
        <DialogButton
          variant={variant}
          dialog={(close) => (
            <CopyDialog course={course} original={evaluation} draft={draft} purpose="use" onClose={close} />
          )}
        >
          {t`Use in a classroom`}
        </DialogButton>
      ) : state === "scheduled" ? (
        <DialogButton icon="play" dialog={startEarly}>
          {t`Start now`}
        </DialogButton>
      ) : (
        <ActionButton
          variant={variant}
          icon={schedules ? "clock" : "play"}
          action={() => start(schedules ? "scheduled" : "running")}
        >
          {schedules ? LABELS[mode].schedule : LABELS[mode].start}
        </ActionButton>
      )}
    </div>
  );
}
