import { t } from "@lingui/core/macro";
import { useQuery } from "@tanstack/react-query";
import { poolsQuery } from "../../bank/pools/pools.ts";
import { keeperOf, useVisitor } from "../../identity/account/session.ts";
import { Card } from "../../platform/ui/Card.tsx";
import { Checkbox } from "../../platform/ui/Checkbox.tsx";
import { Loaded } from "../../platform/ui/Loaded.tsx";
import { toastFailure } from "../../platform/ui/Toast.tsx";
import type { Holdings } from "./device/holdings.ts";
import { pin } from "./device/keep.ts";
import { askToPersist } from "./device/store.ts";

/** The server's limit. */
const MAX_PINS = 100;

export function Pins({ holdings: { pins } }: { holdings: Holdings }) {
  const pools = useQuery(poolsQuery);
  const userId = keeperOf(useVisitor().data);
  if (userId === undefined) return null;

  const toggle = (poolId: number) => (isPinned: boolean) => {
    if (isPinned) askToPersist();
    pin(userId, poolId, isPinned).catch(toastFailure);
  };
  return (
    <Card
      title={t`Pinned quizzes`}
      description={t`A pinned quiz is kept whole on this device, with its pictures and sounds.`}
    >
      <Loaded query={pools}>
        {(pools) => (
          <div className="stack tight">
            {pools.map(({ id, name }) => (
              <Checkbox
                key={id}
                label={name}
                defaultChecked={pins.includes(id)}
                disabled={!pins.includes(id) && pins.length >= MAX_PINS}
                onChange={toggle(id)}
              />
            ))}
          </div>
        )}
      </Loaded>
    </Card>
  );
}
