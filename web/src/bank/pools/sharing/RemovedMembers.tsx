import { t } from "@lingui/core/macro";
import { useQuery } from "@tanstack/react-query";
import { api, byId, reply } from "../../../platform/api/client.ts";
import { ActionButton } from "../../../platform/ui/ActionButton.tsx";
import { Disclosure } from "../../../platform/ui/Disclosure.tsx";
import { List, Row } from "../../../platform/ui/List.tsx";
import { toast } from "../../../platform/ui/Toast.tsx";
import { poolKey, refreshPools } from "../pools.ts";
import { bringBack, type Member } from "./members.ts";

const FORMER_ROLES = {
  reader: t`Had the role of reader`,
  contributor: t`Had the role of contributor`,
  owner: t`Had the role of owner`,
};

/** Where a removal is undone once its toast has gone. */
export function RemovedMembers({ poolId, onBack }: { poolId: number; onBack(): void }) {
  const { data: removed = [] } = useQuery({
    queryKey: poolKey(poolId, "removed members"),
    queryFn: () => reply(api.GET("/app/api/pools/{id}/members/removed", byId(poolId))),
  });
  if (removed.length === 0) return null;

  async function restore({ id }: Member) {
    toast(await bringBack(poolId, id).finally(refreshPools));
    onBack();
  }

  return (
    <Disclosure summary={t`Removed in the last 30 days`}>
      <List>
        {removed.map((member) => (
          <Row
            key={member.id}
            title={member.name}
            actions={
              <ActionButton small aria-label={t`Restore ${{ name: member.name }}`} action={() => restore(member)}>
                {t`Restore`}
              </ActionButton>
            }
          >
            <span>{member.email}</span>
            <span>{FORMER_ROLES[member.role]}</span>
          </Row>
        ))}
      </List>
    </Disclosure>
  );
}
