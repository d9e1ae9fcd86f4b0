import { plural, t } from "@lingui/core/macro";
import { Trans } from "@lingui/react/macro";
import { useEffect, useState } from "react";
import { serverNow } from "../../platform/api/clock.ts";
import { MINUTE } from "../../platform/text/time.ts";
import { Button } from "../../platform/ui/Button.tsx";
import { Icon } from "../../platform/ui/Icon.tsx";
import { reloadEverything, useSuperPowersSwitch } from "./superPowers.ts";
import "./SuperPowersBanner.css";

export function SuperPowersBanner({ until }: { until: string }) {
  const { mutate: turn, isPending } = useSuperPowersSwitch();
  const [now, setNow] = useState(serverNow);
  const left = Date.parse(until) - now;

  const timeLeft =
    left < MINUTE
      ? t`under a minute left`
      : plural({ count: Math.round(left / MINUTE) }, { one: "# minute left", other: "# minutes left" });

  useEffect(() => {
    const timer = setInterval(() => {
      setNow(serverNow());
      if (serverNow() > Date.parse(until)) reloadEverything();
    }, 5000);
    return () => clearInterval(timer);
  }, [until]);

  return (
    <section className="super-powers" aria-label={t`Super Powers are on`}>
      <Icon name="bolt" />
      <p>
        <Trans>
          <strong>Super Powers</strong>: {timeLeft}
        </Trans>
      </p>
      <Button small busy={isPending} onClick={() => turn(false)}>
        {t`End now`}
      </Button>
    </section>
  );
}
