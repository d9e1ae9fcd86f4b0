import { t } from "@lingui/core/macro";
import { useQuery } from "@tanstack/react-query";
import { api, byId, reply } from "../../../platform/api/client.ts";
import { ActionButton } from "../../../platform/ui/ActionButton.tsx";
import { Dialog } from "../../../platform/ui/Dialog.tsx";
import { DialogButton } from "../../../platform/ui/DialogButton.tsx";
import { List, Row } from "../../../platform/ui/List.tsx";
import { Time } from "../../../platform/ui/Time.tsx";
import { toast } from "../../../platform/ui/Toast.tsx";
import { poolKey, refreshPools } from "../pools.ts";
import { undoChange } from "./bulk.ts";
import { formerText, titleOfChange } from "./changes.ts";
import { titleOfLoad, undoLoad } from "./loads.ts";

/** Where a move, a tagging, an assistant's edit or an import is undone once its toast has gone. It shows nothing until there is one. */
export function RecentChanges({ poolId, onUndone }: { poolId: number; onUndone(): void }) {
  const { data: changes = [] } = useQuery({
    queryKey: poolKey(poolId, "bulk changes"),
    queryFn: () => reply(api.GET("/app/api/pools/{id}/bulk-changes", byId(poolId))),
  });
  const { data: loads = [] } = useQuery({
    queryKey: poolKey(poolId, "loads"),
    queryFn: () => reply(api.GET("/app/api/pools/{id}/loads", byId(poolId))),
  });
  const entries = [
    ...changes.map((change) => ({
      ...change,
      key: `change-${change.id}`,
      title: titleOfChange(change),
      former: formerText(change),
      takeBack: () => undoChange(poolId, { action: "undo", ids: [], changeId: change.id }),
    })),
    ...loads.map((load, position) => ({
      ...load,
      key: `load-${load.id}`,
      title: titleOfLoad(load),
      former: undefined,
      byAssistant: false,
      takeBack: position === 0 ? () => undoLoad(poolId, load.id) : undefined,
    })),
  ].sort((one, other) => Date.parse(other.madeAt) - Date.parse(one.madeAt));
  if (entries.length === 0) return null;

  async function undo(takeBack: () => Promise<string>, close: () => void) {
    try {
      toast(await takeBack());
    } finally {
      close();
      await refreshPools();
      onUndone();
    }
  }

  const dialog = (close: () => void) => (
    <Dialog title={t`Recent changes`} onClose={close}>
      <p className="muted small">{t`Undoing one leaves alone each question that was changed again since.`}</p>
      <List>
        {entries.map(({ key, title, former, byAssistant, madeBy, madeAt, takeBack }) => (
          <Row
            key={key}
            title={title}
            actions={
              takeBack && (
                <ActionButton small aria-label={t`Undo: ${title}`} action={() => undo(takeBack, close)}>
                  {t`Undo`}
                </ActionButton>
              )
            }
          >
            <span>{byAssistant ? t`${{ name: madeBy ?? "" }}’s assistant` : <bdi>{madeBy}</bdi>}</span>
            <Time at={madeAt} />
            {former && <span className="row-quote">{former}</span>}
            {!takeBack && <span>{t`To undo it, first undo the later import.`}</span>}
          </Row>
        ))}
      </List>
    </Dialog>
  );
  return (
    <DialogButton variant="quiet" small dialog={dialog}>
      {t`Recent changes`}
    </DialogButton>
  );
}
