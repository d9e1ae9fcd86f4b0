import { t } from "@lingui/core/macro";
import { useMutation, useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { OverwriteField, outcomeOfMerge } from "../../bank/import/Changes.tsx";
import { Preview } from "../../bank/import/Preview.tsx";
import { undoLoad } from "../../bank/pools/bulk/loads.ts";
import { refreshPools } from "../../bank/pools/pools.ts";
import { toastWithUndo } from "../../bank/pools/undo.ts";
import { api, reply } from "../../platform/api/client.ts";
import { Button } from "../../platform/ui/Button.tsx";
import { Dialog, DialogActions } from "../../platform/ui/Dialog.tsx";
import { Loaded } from "../../platform/ui/Loaded.tsx";
import { Notice } from "../../platform/ui/Notice.tsx";
import { toast } from "../../platform/ui/Toast.tsx";
import { refreshStudent } from "../../teaching/exam/exam.ts";

interface DeckUpdateDialogProps {
  id: number;
  name: string;
  /** The student's copy. */
  poolId: number;
  onClose(): void;
}

/** Shows what a deck that was published again would change in the student's copy, and merges it. */
export default function DeckUpdateDialog({ id, name, poolId, onClose }: DeckUpdateDialogProps) {
  const [overwrite, setOverwrite] = useState(false);
  const send = (dryRun: boolean) =>
    reply(api.POST("/app/api/me/decks/{id}/update", { params: { path: { id }, query: { overwrite, dryRun } } }));
  const preview = useQuery({
    queryKey: ["deck update", id, overwrite],
    queryFn: () => send(true),
    staleTime: Infinity,
    gcTime: 0,
  });
  const update = useMutation({
    async mutationFn() {
      const { changes, loadId, refused } = await send(false);
      if (!changes) throw new Error(refused ?? t`Nothing was changed.`);
      onClose();
      if (loadId) toastWithUndo(outcomeOfMerge(changes), () => undoLoad(poolId, loadId).finally(refreshStudent));
      else toast(outcomeOfMerge(changes));
      await Promise.all([refreshPools(), refreshStudent()]);
    },
  });
  return (
    <Dialog title={t`Update “${name}”`} onClose={onClose}>
      <OverwriteField report={preview.data} checked={overwrite} onChange={setOverwrite} />
      <Loaded query={preview}>{(report) => <Preview report={report} replaces />}</Loaded>
      {update.error && <Notice tone="danger">{update.error.message}</Notice>}
      <DialogActions>
        <Button onClick={onClose}>{t`Cancel`}</Button>
        {preview.data?.changes && (
          <Button variant="primary" busy={update.isPending} onClick={() => update.mutate()}>
            {t`Update my copy`}
          </Button>
        )}
      </DialogActions>
    </Dialog>
  );
}
