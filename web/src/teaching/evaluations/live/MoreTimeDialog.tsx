import { api, byId, reply } from "../../../platform/api/client.ts";
import { refresh } from "../../../platform/api/queries.ts";
import { count } from "../../../platform/text/count.ts";
import { TextField } from "../../../platform/ui/Field.tsx";
import type { Fields } from "../../../platform/ui/Form.tsx";
import { FormDialog } from "../../../platform/ui/FormDialog.tsx";
import { toast } from "../../../platform/ui/Toast.tsx";
import { evaluationQuery } from "../evaluations.ts";
import type { LiveStudent } from "./live.ts";

const WEEK_MINUTES = 7 * 24 * 60;

interface MoreTimeDialogProps {
  evaluationId: number;
  /** Without one, it is for everyone. */
  student?: LiveStudent;
  /** Reopens for this many, whose time ran out. */
  timedOut?: number;
  onClose(): void;
}

/** Extends the time, or reopens an attempt that has ended. */
export function MoreTimeDialog({ evaluationId, student, timedOut, onClose }: MoreTimeDialogProps) {
  const ended = student?.attempt?.endedAt ? student.attempt : undefined;
  const reopens = Boolean(ended ?? timedOut);
  const name = student?.name ?? (timedOut ? count(timedOut, "student") : "everyone");

  async function grant({ text }: Fields) {
    const minutes = Number(text("minutes"));
    if (ended) {
      await reply(api.POST("/app/api/attempts/{id}/reopen", { ...byId(ended.id), body: { minutes } }));
    } else if (timedOut) {
      await reply(api.POST("/app/api/evaluations/{id}/reopen", { ...byId(evaluationId), body: { minutes } }));
    } else {
      const body = { minutes, studentId: student?.id };
      await reply(api.POST("/app/api/evaluations/{id}/extend", { ...byId(evaluationId), body }));
    }
    await refresh(evaluationQuery(evaluationId).queryKey);
    toast(reopens ? `${name} can go on.` : `Added ${count(minutes, "minute")} for ${name}.`);
  }

  const action = reopens ? "Reopen" : "Extend";
  const hint = reopens
    ? "They have at least this long from now, and answers that their browser could not send arrive."
    : "Open pages show it at once, and it cannot be taken back. It reopens no attempt that has ended.";
  return (
    <FormDialog title={`${action} for ${name}`} action={action} onSubmit={grant} onClose={onClose}>
      <TextField
        label="Minutes"
        hint={hint}
        name="minutes"
        type="number"
        min={1}
        max={WEEK_MINUTES}
        defaultValue={10}
        onFocus={({ target }) => target.select()}
        required
      />
    </FormDialog>
  );
}
