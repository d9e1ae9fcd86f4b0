import { plural, t } from "@lingui/core/macro";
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
        <strong>{t`Super Powers`}</strong>:{" "}
        {left < MINUTE
          ? "under a minute"
          : plural({ Math: Math.round(left / MINUTE) }, { one: "# minute", other: "# minutes" })}{" "}
        {t`left`}
      </p>
      <Button small busy={isPending} onClick={() => turn(false)}>
        {t`End now`}
      </Button>
    </section>
  );
}
