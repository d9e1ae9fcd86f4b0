import { t } from "@lingui/core/macro";
import { Trans } from "@lingui/react/macro";
import { refreshPools } from "../../bank/pools/pools.ts";
import { toastWithUndo } from "../../bank/pools/undo.ts";
import { api } from "../../platform/api/client.ts";
import { ActionButton } from "../../platform/ui/ActionButton.tsx";
import { DialogButton } from "../../platform/ui/DialogButton.tsx";
import { FormDialog } from "../../platform/ui/FormDialog.tsx";
import { toast } from "../../platform/ui/Toast.tsx";
import { changed } from "./courses.ts";
import { bringBack } from "./Undos.tsx";

interface UnlinkButtonProps {
  course: { id: number; name: string };
  pool: { id: number; name: string };
  /** The name of the row that it stands in. */
  of: string;
  /** Linking takes someone who made the quiz and owns the course. Anyone else is asked first. */
  canUndo: boolean;
  onGone(): void;
}

export function UnlinkButton({ course, pool, of, canUndo, onGone }: UnlinkButtonProps) {
  async function unlink() {
    const path = { id: course.id, poolId: pool.id };
    const { undoId } = await changed(api.DELETE("/app/api/courses/{id}/pools/{poolId}", { params: { path } }));
    await refreshPools();
    onGone();
    const outcome = t`“${{ name: pool.name }}” is unlinked from “${{ course: course.name }}”. Evaluations keep the questions that they have.`;
    if (canUndo) toastWithUndo(outcome, () => bringBack(course.id, { id: undoId, kind: "pool", name: pool.name }));
    else toast(outcome);
  }

  const confirmation = (close: () => void) => (
    <FormDialog
      title={t`Unlink “${{ name: pool.name }}”?`}
      action={t`Unlink quiz`}
      danger
      onSubmit={unlink}
      onClose={close}
    >
      <p>
        <Trans>
          “{{ course: course.name }}” can then take no more questions from it, and a draft that draws from it cannot
          start. You cannot undo this: only the teacher who made the quiz can link it, and only while they are an owner
          of the course.
        </Trans>
      </p>
    </FormDialog>
  );
  const button = {
    variant: "danger",
    small: true,
    "aria-label": t`Unlink ${{ name: of }}`,
    children: t`Unlink`,
  } as const;
  return canUndo ? <ActionButton {...button} action={unlink} /> : <DialogButton {...button} dialog={confirmation} />;
}
