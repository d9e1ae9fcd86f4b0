import { plural, t } from "@lingui/core/macro";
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

export const movedTo = (moved: number, path: string | null | undefined) =>
  path
    ? plural(
        { count: moved },
        { one: `Moved # question to “${{ category: path }}”.`, other: `Moved # questions to “${{ category: path }}”.` },
      )
    : plural(
        { count: moved },
        { one: "Moved # question out of any category.", other: "Moved # questions out of any category." },
      );

export const undoneFor = (count: number) =>
  plural({ count }, { one: "That is undone for # question.", other: "That is undone for # questions." });

export const leftAlone = (count: number) =>
  plural(
    { count },
    {
      one: "Left # question alone, because of a later change.",
      other: "Left # questions alone, because of a later change.",
    },
  );

/** Gives the words for how it went. */
export async function undoChange(poolId: number, step: Schemas["Bulk"]): Promise<string> {
  const { count: undone, changedSince } = await runBulk(poolId, step);
  if (!changedSince) return t`That is undone.`;
  return [undone === 0 ? t`Nothing was undone.` : undoneFor(undone), leftAlone(changedSince)].join(" ");
}

/** Makes a change, shows it, and then offers to undo it. `tell` is given the number of questions that it changed. */
export async function changeMany(poolId: number, change: Schemas["Bulk"], tell: (changed: number) => string) {
  const { count: changed, trashId, undo } = await runBulk(poolId, change);
  await refreshPools();
  const [step] = undo;
  if (trashId) toastWithUndo(tell(changed), () => restore(trashId));
  else if (step) toastWithUndo(tell(changed), () => undoChange(poolId, step));
  else toast(t`They were like that already.`);
}
