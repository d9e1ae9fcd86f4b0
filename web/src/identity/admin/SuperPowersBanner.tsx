import { useEffect, useState } from "react";
import { serverNow } from "../../platform/api/clock.ts";
import { count } from "../../platform/text/count.ts";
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
    <section className="super-powers" aria-label="Super Powers are on">
      <Icon name="bolt" />
      <p>
        <strong>Super Powers</strong>: {left < MINUTE ? "under a minute" : count(Math.round(left / MINUTE), "minute")}{" "}
        left
      </p>
      <Button small busy={isPending} onClick={() => turn(false)}>
        End now
      </Button>
    </section>
  );
}
