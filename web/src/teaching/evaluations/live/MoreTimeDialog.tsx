import { plural, t } from "@lingui/core/macro";
import { useState } from "react";
import { api, byId, reply } from "../../../platform/api/client.ts";
import { refresh } from "../../../platform/api/queries.ts";
import { Checkbox } from "../../../platform/ui/Checkbox.tsx";
import { TextField } from "../../../platform/ui/Field.tsx";
import type { Fields } from "../../../platform/ui/Form.tsx";
import { FormDialog } from "../../../platform/ui/FormDialog.tsx";
import { toast } from "../../../platform/ui/Toast.tsx";
import { type Evaluation, evaluationQuery } from "../evaluations.ts";
import { isTiedToPlace } from "../room/room.ts";
import { grantWords, type LiveStudent } from "./live.ts";

const WEEK_MINUTES = 7 * 24 * 60;

interface MoreTimeDialogProps {
  evaluation: Evaluation;
  /** Without one, it is for everyone. */
  student?: LiveStudent;
  /** Reopens for this many, whose time ran out. */
  timedOut?: number;
  onClose(): void;
}

const HINTS = {
  open: t`Their clock runs from now, and the release waits for them.`,
  reopen: t`They have at least this long from now, and answers that their browser could not send arrive.`,
  extend: t`Open pages show it at once, and it cannot be taken back. It reopens no attempt that has ended.`,
};

/** Extends the time, reopens an attempt that has ended, or opens one for a student who missed the close. */
export function MoreTimeDialog({ evaluation, student, timedOut, onClose }: MoreTimeDialogProps) {
  const evaluationId = evaluation.id;
  const isClosed = student?.state === "closed";
  const absent = isClosed && !student?.attempt ? student : undefined;
  const ended = student?.attempt?.endedAt || isClosed ? student?.attempt : undefined;
  const reopens = Boolean(ended ?? timedOut);
  const name = student?.name;
  const [fromAnywhere, setFromAnywhere] = useState(ended?.fromAnywhere ?? false);

  async function grant({ text }: Fields) {
    const minutes = Number(text("minutes"));
    if (ended) {
      await reply(api.POST("/app/api/attempts/{id}/reopen", { ...byId(ended.id), body: { minutes, fromAnywhere } }));
    } else if (absent) {
      const body = { minutes, fromAnywhere, studentId: absent.id };
      await reply(api.POST("/app/api/evaluations/{id}/admit", { ...byId(evaluationId), body }));
    } else if (timedOut) {
      await reply(
        api.POST("/app/api/evaluations/{id}/reopen", { ...byId(evaluationId), body: { minutes, fromAnywhere } }),
      );
    } else {
      const body = { minutes, studentId: student?.id };
      await reply(api.POST("/app/api/evaluations/{id}/extend", { ...byId(evaluationId), body }));
    }
    await refresh(evaluationQuery(evaluationId).queryKey);
    toast(outcomeOf(minutes));
  }

  function outcomeOf(minutes: number): string {
    if (timedOut) return plural({ count: timedOut }, { one: "# student can go on.", other: "# students can go on." });
    if (name === undefined)
      return t`Added ${plural({ count: minutes }, { one: "# minute", other: "# minutes" })} for everyone.`;
    if (absent) return t`${name} can begin.`;
    if (reopens) return t`${name} can go on.`;
    return t`Added ${plural({ count: minutes }, { one: "# minute", other: "# minutes" })} for ${name}.`;
  }

  function heading(): { title: string; action: string } {
    if (timedOut)
      return {
        title: plural({ count: timedOut }, { one: "Reopen for # student", other: "Reopen for # students" }),
        action: t`Reopen`,
      };
    if (name === undefined) return { title: t`Extend for everyone`, action: t`Extend` };
    return grantWords(ended?.endedAt ? "reopen" : absent ? "open" : "extend", name);
  }
  return (
    <FormDialog {...heading()} onSubmit={grant} onClose={onClose}>
      <TextField
        label={t`Minutes`}
        hint={HINTS[absent ? "open" : reopens ? "reopen" : "extend"]}
        name="minutes"
        type="number"
        min={1}
        max={WEEK_MINUTES}
        defaultValue={
          absent?.durationS ? Math.ceil(Math.round((absent.durationS * (100 + absent.extraTime)) / 100) / 60) : 10
        }
        onFocus={({ target }) => target.select()}
        required
      />
      {(absent || reopens) && isTiedToPlace(evaluation) && (
        <div className="stack tight">
          <Checkbox label={t`From any network and browser`} checked={fromAnywhere} onChange={setFromAnywhere} />
          <p className="muted small">
            {t`For someone who has left the room. They can then read the questions and change their answers there.`}
          </p>
        </div>
      )}
    </FormDialog>
  );
}
