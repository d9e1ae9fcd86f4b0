import { plural, t } from "@lingui/core/macro";
import { useEffect, useEffectEvent, useState } from "react";
import { serverNow } from "../api/clock.ts";
import { onAClock } from "../text/time.ts";
import { Icon } from "./Icon.tsx";
import "./Countdown.css";

interface CountdownProps {
  deadline: string;
  /** Called each second from the deadline on. Only the server can say that it is over, so this should ask it. */
  onOverdue?(): void;
}

const WARNING_MINUTES = [1, 5];

/** The time left, by the server's clock. */
export function Countdown({ deadline, onOverdue }: CountdownProps) {
  const [now, setNow] = useState(serverNow);
  const seconds = Math.ceil((Date.parse(deadline) - now) / 1000);
  const overdue = useEffectEvent(() => onOverdue?.());

  useEffect(() => {
    const timer = setInterval(() => setNow(serverNow()), 250);
    return () => clearInterval(timer);
  }, []);
  useEffect(() => {
    if (seconds <= 0) overdue();
  }, [seconds]);

  const minutes = WARNING_MINUTES.find((minutes) => seconds <= 60 * minutes);
  return (
    <div className="countdown" data-tone={minutes === 1 ? "danger" : minutes ? "warning" : "neutral"}>
      <Icon name="clock" />
      <span role="timer" aria-label={t`Time left`}>
        {onAClock(Math.max(0, seconds))}
      </span>
      <span className="visually-hidden" aria-live="polite">
        {minutes && plural(minutes, { one: "Less than # minute left", other: "Less than # minutes left" })}
      </span>
    </div>
  );
}
