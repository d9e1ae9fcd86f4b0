import { useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { useLocation, useParams } from "wouter";
import { toastWithUndo } from "../../bank/pools/undo.ts";
import { ApiError, api, byId, reply } from "../../platform/api/client.ts";
import { count } from "../../platform/text/count.ts";
import { ActionButton } from "../../platform/ui/ActionButton.tsx";
import { DialogButton } from "../../platform/ui/DialogButton.tsx";
import { FormDialog } from "../../platform/ui/FormDialog.tsx";
import { isOwner } from "../courses/courses.ts";
import { attemptAddress } from "../exam/exam.ts";
import { CopyDialog } from "./CopyDialog.tsx";
import {
  type Evaluation,
  evaluationAddress,
  gradingAddress,
  type InCourse,
  isTemplate,
  itemSaves,
  opensLater,
  update,
} from "./evaluations.ts";
import { liveQuery } from "./live/live.ts";

type Move = "start" | "pause" | "resume" | "close" | "release" | "unrelease";

const move = (id: number, step: Move) => update(id, () => api.POST(`/app/api/evaluations/{id}/${step}`, byId(id)));

/** The buttons that take an evaluation through its life. */
export function Moves({ course, evaluation, hasUnsavedSettings }: InCourse & { hasUnsavedSettings: boolean }) {
  const { id, state, mode, maximum } = evaluation;
  const [, navigate] = useLocation();
  const { section } = useParams();
  const [isHeldUp, setHeldUp] = useState(false);
  // Saving and grading have a main button of their own.
  const variant = hasUnsavedSettings || section === "grading" ? "secondary" : "primary";

  async function rehearse() {
    await itemSaves.get(id);
    navigate(attemptAddress((await reply(api.POST("/app/api/evaluations/{id}/rehearsal", byId(id)))).id));
  }

  async function start() {
    if (hasUnsavedSettings) throw new Error("Save or discard your changes to the settings first.");
    await move(id, "start");
    navigate(evaluationAddress(id, "live"));
  }

  async function toggleRelease() {
    const [step, back] = state === "closed" ? (["release", "unrelease"] as const) : (["unrelease", "release"] as const);
    const outcome = { release: "The results are released.", unrelease: "The release is withdrawn." };
    setHeldUp(false);
    await move(id, step).catch((refusal) => {
      if (refusal instanceof ApiError && refusal.code === "ungraded_answers") navigate(gradingAddress(id));
      setHeldUp(refusal instanceof ApiError && refusal.code === "attempts_open");
      throw refusal;
    });
    toastWithUndo(outcome[step], () => move(id, back).then(() => outcome[back]));
  }

  if (state === "running" || state === "paused") {
    const isPaused = state === "paused";
    return (
      <div className="cluster">
        <ActionButton
          variant={isPaused ? variant : "secondary"}
          icon={isPaused ? "play" : "pause"}
          action={() => move(id, isPaused ? "resume" : "pause")}
        >
          {isPaused ? "Resume" : "Pause"}
        </ActionButton>
        <DialogButton variant="danger" dialog={(close) => <CloseDialog evaluation={evaluation} onClose={close} />}>
          Close {mode}
        </DialogButton>
      </div>
    );
  }
  if (state === "closed" || state === "released") {
    return (
      isOwner(evaluation) && (
        <div className="cluster">
          {isHeldUp && (
            <DialogButton variant="danger" dialog={(close) => <CloseDialog evaluation={evaluation} onClose={close} />}>
              End reopened attempts
            </DialogButton>
          )}
          <ActionButton variant={state === "closed" ? variant : "secondary"} action={toggleRelease}>
            {state === "closed" ? "Release results" : "Withdraw release"}
          </ActionButton>
        </div>
      )
    );
  }
  if (maximum === 0) return null;

  const schedules = state === "draft" && opensLater(evaluation);
  return (
    <div className="cluster">
      <ActionButton action={rehearse}>Rehearse</ActionButton>
      {isTemplate(evaluation) ? (
        <DialogButton
          variant={variant}
          dialog={(close) => <CopyDialog course={course} original={evaluation} purpose="use" onClose={close} />}
        >
          Use in a classroom
        </DialogButton>
      ) : (
        <ActionButton
          variant={state === "draft" ? variant : "secondary"}
          icon={schedules ? "clock" : "play"}
          action={start}
        >
          {state === "scheduled" ? "Start now" : `${schedules ? "Schedule" : "Start"} ${mode}`}
        </ActionButton>
      )}
    </div>
  );
}

function CloseDialog({ evaluation: { id, title }, onClose }: { evaluation: Evaluation; onClose(): void }) {
  const students = useQuery(liveQuery(id)).data?.students;
  const working = students?.filter(({ attempt }) => attempt && !attempt.endedAt).length;
  return (
    <FormDialog
      title={`Close “${title}”?`}
      action="Close now"
      danger
      onSubmit={() => move(id, "close")}
      onClose={onClose}
    >
      {working !== undefined && (
        <p>
          <strong>{working === 0 ? "No one is" : count(working, "student is", "students are")} still working.</strong>
        </p>
      )}
      <p>
        Every attempt ends at once, and what is saved is graded. It cannot start again, though you can reopen a single
        student’s attempt.
      </p>
    </FormDialog>
  );
}
