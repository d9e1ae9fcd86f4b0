import { useQuery } from "@tanstack/react-query";
import { api, byId, reply, type Schemas } from "../../../platform/api/client.ts";
import { count } from "../../../platform/text/count.ts";
import { ActionButton } from "../../../platform/ui/ActionButton.tsx";
import { Dialog } from "../../../platform/ui/Dialog.tsx";
import { DialogButton } from "../../../platform/ui/DialogButton.tsx";
import { List, Row } from "../../../platform/ui/List.tsx";
import { Time } from "../../../platform/ui/Time.tsx";
import { toast } from "../../../platform/ui/Toast.tsx";
import { poolKey, refreshPools } from "../pools.ts";
import { movedTo, undoChange } from "./bulk.ts";

const list = new Intl.ListFormat("en-GB");
const quoted = (tags: string[]) => list.format(tags.map((tag) => `“${tag}”`));

function titleOf(change: Schemas["BulkChange"]): string {
  if (change.action === "move") return movedTo(change.count, change.category);
  const [{ added, removed }, questions] = [change, count(change.count, "question")];
  if (removed.length === 0) return `Added ${quoted(added)} to ${questions}.`;
  if (added.length === 0) return `Removed ${quoted(removed)} from ${questions}.`;
  return `Added ${quoted(added)} and removed ${quoted(removed)} on ${questions}.`;
}

/** Where a move or a tagging is undone once its toast has gone. It shows nothing until there is one. */
export function RecentChanges({ poolId, onUndone }: { poolId: number; onUndone(): void }) {
  const { data: changes = [] } = useQuery({
    queryKey: poolKey(poolId, "bulk changes"),
    queryFn: () => reply(api.GET("/app/api/pools/{id}/bulk-changes", byId(poolId))),
  });
  if (changes.length === 0) return null;

  async function undo(changeId: number, close: () => void) {
    try {
      toast(await undoChange(poolId, { action: "undo", ids: [], changeId }));
    } finally {
      close();
      await refreshPools();
      onUndone();
    }
  }

  const dialog = (close: () => void) => (
    <Dialog title="Recent moves and tags" onClose={close}>
      <p className="muted small">Undoing one leaves alone each question that was moved or tagged again since.</p>
      <List>
        {changes.map((change) => (
          <Row
            key={change.id}
            title={titleOf(change)}
            actions={
              <ActionButton small aria-label={`Undo: ${titleOf(change)}`} action={() => undo(change.id, close)}>
                Undo
              </ActionButton>
            }
          >
            <span>{change.madeBy}</span>
            <Time at={change.madeAt} />
          </Row>
        ))}
      </List>
    </Dialog>
  );
  return (
    <DialogButton variant="quiet" small dialog={dialog}>
      Recent changes
    </DialogButton>
  );
}
