import { plural, t } from "@lingui/core/macro";
import { useMutation } from "@tanstack/react-query";
import { useState } from "react";
import { Button } from "../../../platform/ui/Button.tsx";
import { toastFailure } from "../../../platform/ui/Toast.tsx";
import { mayEdit, type Pool } from "../pools.ts";
import { changeMany } from "./bulk.ts";
import { CopyDialog } from "./CopyDialog.tsx";
import { MoveDialog } from "./MoveDialog.tsx";
import { TagDialog } from "./TagDialog.tsx";

const DIALOGS = { move: MoveDialog, tag: TagDialog, copy: CopyDialog };

export function BulkActions({ pool, ids, onDone }: { pool: Pool; ids: ReadonlySet<number>; onDone(): void }) {
  const [open, setOpen] = useState<keyof typeof DIALOGS>();
  const OpenDialog = open && DIALOGS[open];
  const deletion = useMutation({
    mutationFn: () =>
      changeMany(pool.id, { action: "delete", ids: [...ids] }, (moved) =>
        plural({ count: moved }, { one: "Moved # question to the trash.", other: "Moved # questions to the trash." }),
      ),
    onSuccess: onDone,
    onError: toastFailure,
  });

  return (
    <div className="cluster">
      {mayEdit(pool) && (
        <>
          <Button small icon="folder" onClick={() => setOpen("move")}>
            {t`Move`}
          </Button>
          <Button small icon="tag" onClick={() => setOpen("tag")}>
            {t({ message: "Tag", context: "verb" })}
          </Button>
        </>
      )}
      <Button small icon="copy" onClick={() => setOpen("copy")}>
        {t`Copy`}
      </Button>
      {mayEdit(pool) && (
        <Button variant="danger" small icon="trash" busy={deletion.isPending} onClick={() => deletion.mutate()}>
          {t`Delete`}
        </Button>
      )}
      {OpenDialog && <OpenDialog pool={pool} ids={[...ids]} onClose={() => setOpen(undefined)} onDone={onDone} />}
    </div>
  );
}
