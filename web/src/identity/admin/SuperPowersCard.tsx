import { t } from "@lingui/core/macro";
import { Button } from "../../platform/ui/Button.tsx";
import { Card } from "../../platform/ui/Card.tsx";
import { useMe } from "../account/session.ts";
import { useSuperPowersSwitch } from "./superPowers.ts";

export function SuperPowersCard() {
  const areOn = Boolean(useMe().superPowersUntil);
  const { mutate: turn, isPending } = useSuperPowersSwitch();
  return (
    <Card
      title={t`Super Powers`}
      description={t`For one hour, this browser can open what belongs to anyone. The audit log records it.`}
      action={
        <Button icon="bolt" busy={isPending} onClick={() => turn(!areOn)}>
          {areOn ? t`End Super Powers` : t`Start Super Powers`}
        </Button>
      }
    />
  );
}
