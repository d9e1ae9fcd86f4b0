import { api, byId, reply, type Schemas } from "../../../platform/api/client.ts";
import { toast } from "../../../platform/ui/Toast.tsx";
import { type Pool, refreshPools } from "../pools.ts";
import { restore } from "../restore.ts";
import { toastWithUndo } from "../undo.ts";

export interface BulkDialogProps {
  pool: Pool;
  ids: number[];
  onClose(): void;
  onDone(): void;
}

export const runBulk = (poolId: number, body: Schemas["Bulk"]) =>
  reply(api.POST("/app/api/pools/{id}/questions/bulk", { ...byId(poolId), body }));

/** Makes a change, shows it, and then says `message` with the offer to undo it. */
export async function changeMany(poolId: number, change: Schemas["Bulk"], message: string) {
  const { trashId, undo } = await runBulk(poolId, change);
  await refreshPools();
  if (!trashId && undo.length === 0) return toast("They were like that already.");
  toastWithUndo(message, async () => {
    for (const step of undo) await runBulk(poolId, step);
    return trashId ? restore(trashId) : "That is undone.";
  });
}
